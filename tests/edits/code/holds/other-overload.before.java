class Client {
  void send(int n) { retry(5); }

  «void send(String s) { retry(5); }»
}
