pin Client.send
class Client {
  static public String send(int n) {
    int x = (n) + 10l;
    return "one two" + x;
  }
}
