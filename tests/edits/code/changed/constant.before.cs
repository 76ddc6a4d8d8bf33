pin Client.Limit
class Client { const int Limit = 5; }
