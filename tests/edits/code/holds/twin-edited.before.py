pin Client.send
class AsyncClient:
    def send(self):
        return retry(5)


class Client:
    def send(self):
        return retry(5)
