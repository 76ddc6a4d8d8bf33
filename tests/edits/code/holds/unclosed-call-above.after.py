class Client:
    def close(self):
        self.pool.close(

    def send(self):
        return retry(5)
