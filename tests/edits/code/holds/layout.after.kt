class Client {
    fun send(
        n: Int = 5,
    ): Int { return n }
}
