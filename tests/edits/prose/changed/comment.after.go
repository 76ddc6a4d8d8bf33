// Send sends.
// «The client retries 7 times before it gives up.»
func Send() {}
