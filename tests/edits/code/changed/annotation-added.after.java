class Client {
  @Deprecated
  void send() {}
}
