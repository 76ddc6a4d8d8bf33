pin Client.send
class Client {
  void send() { for (step();;) {} }
}
