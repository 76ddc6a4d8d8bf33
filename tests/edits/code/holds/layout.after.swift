struct Client {
    func send(n: Int) -> Int {
        return n  // as it is
    }
}
