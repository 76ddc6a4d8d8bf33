pin Client.send#signature
class Client:
    def send(self, url, retries=5):
        return get(url)
