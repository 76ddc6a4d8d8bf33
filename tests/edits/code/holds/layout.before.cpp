pin net.Client.send
namespace net {
int Client::send(int n) { return n; }
}
