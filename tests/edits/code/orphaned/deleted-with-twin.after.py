class Client:
    pass


class AsyncClient:
    def send(self):
        return retry(5)
