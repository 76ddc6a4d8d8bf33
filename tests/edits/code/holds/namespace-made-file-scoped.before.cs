pin Client.Send
namespace Net {
class Client { int Send(int n) { return n; } }
}
