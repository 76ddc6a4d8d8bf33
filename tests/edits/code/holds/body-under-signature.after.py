class Client:
    def send(self, url, retries=5):
        return post(url, retries)
