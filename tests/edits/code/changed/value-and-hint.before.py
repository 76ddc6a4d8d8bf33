pin send
def send(url: str, retries=5):
    pass
