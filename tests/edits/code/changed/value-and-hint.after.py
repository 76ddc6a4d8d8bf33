def send(url: bytes, retries=7):
    pass
