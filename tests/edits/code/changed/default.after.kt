class Client {
    fun send(retries: Int = 7) {}
}
