pin Client.send
class Client:
    def send(self):
        return retry(5)


class AsyncClient:
    def send(self):
        return retry(5)
