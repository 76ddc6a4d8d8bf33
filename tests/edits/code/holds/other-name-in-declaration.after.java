class Client {
  static final int READ = 5, WRITE = 7;
}
