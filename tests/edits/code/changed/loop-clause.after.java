class Client {
  void send() { for (;;step()) {} }
}
