class Client {
  "send"() {}
}
