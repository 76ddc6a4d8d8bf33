function send() {}
