class Client { const int Limit = 7; }
