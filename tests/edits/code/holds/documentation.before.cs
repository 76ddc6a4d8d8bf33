pin Client
class Client {
    /// <summary>Sends.</summary>
    void Send() {}
}
