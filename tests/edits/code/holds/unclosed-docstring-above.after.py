class Client:
    """A client.""

    def open(self):
        self.pool = connect(self.host, self.port, secure=True)

    def send(self):
        return retry(5)

    def close(self):
        self.pool.close(wait=True, timeout=self.timeout)

    def reset(self):
        """Starts again."""
