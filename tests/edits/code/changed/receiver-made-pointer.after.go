package a

func (c *Client) Send() {}
