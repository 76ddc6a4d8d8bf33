class AsyncClient:
    def send(self):
        return retry(7)


class Client:
    def send(self):
        return retry(5)
