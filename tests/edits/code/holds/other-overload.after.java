class Client {
  void send(int n) { retry(7); }

  void send(String s) { retry(5); }
}
