pin Client.send#signature
class Client {
  void send() {}
}
