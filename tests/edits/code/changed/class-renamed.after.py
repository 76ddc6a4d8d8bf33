class Session:
    def send(self, url):
        return retry(url, 5)
