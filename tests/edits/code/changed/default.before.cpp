pin Client.send(retries)
class Client {
  int send(int retries = 5);
};
