pin Client.send
class Client {
  send() {}
}
