pin Client.Send
package a

func (c Client) Send() {}
