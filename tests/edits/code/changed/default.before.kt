pin Client.send(retries)
class Client {
    fun send(retries: Int = 5) {}
}
