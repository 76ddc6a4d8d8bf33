class Client {
    /// <summary>Sends it again.</summary>
    void Send() {}
}
