class Client {
  /** Sends. */
  public static String send(int n) {
    int count = n + 10L;
    return "one "
        + "two" + count;
  }
}
