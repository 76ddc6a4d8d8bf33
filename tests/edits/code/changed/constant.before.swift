pin Client.limit
struct Client {
    static let limit = 5
}
