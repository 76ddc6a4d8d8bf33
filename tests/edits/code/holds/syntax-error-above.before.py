pin Client.send
def broken():
    pass


class Client:
    def send(self):
        return retry(5)
