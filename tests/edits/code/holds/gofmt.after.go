package a

func (c *Client) Send(n int) error {
	err := c.do(
		0x1F, n,
	)
	return err
}
