function send({ url, retries = 7 }: Options) {}
