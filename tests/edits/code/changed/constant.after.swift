struct Client {
    static let limit = 7
}
