pin Client.send
class Client:
    def send(self, url):
        return retry(url, 5)
