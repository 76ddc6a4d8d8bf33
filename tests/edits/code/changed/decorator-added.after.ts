class Client {
  @cached
  send() {}
}
