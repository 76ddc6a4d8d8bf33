def send(url, *, timeout=5):
    pass
