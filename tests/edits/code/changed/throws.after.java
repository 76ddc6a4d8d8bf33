class Client {
  void send() throws IOException {}
}
