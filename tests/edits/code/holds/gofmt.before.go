pin Client.Send
package a

func (c *Client) Send(n int) (error) {
	e := c.do(0X1F, (n));
	return e
}
