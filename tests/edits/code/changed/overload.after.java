class Client {
  void send(int n) { retry(5); }

  void send(long n) { retry(7); }
}
