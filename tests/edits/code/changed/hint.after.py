def send(url: bytes):
    pass
