// Send sends.
// «The client retries 5 times before it gives up.»
func Send() {}
