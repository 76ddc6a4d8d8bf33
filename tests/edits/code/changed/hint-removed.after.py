def send(url):
    pass
