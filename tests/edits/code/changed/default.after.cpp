class Client {
  int send(int retries = 7);
};
