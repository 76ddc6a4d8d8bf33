class Client:
    def send(self):
        return retry(5)

    def close(self
        pass
