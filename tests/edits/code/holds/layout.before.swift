pin Client.send
struct Client {
    func send(n: Int) -> Int { return n }
}
