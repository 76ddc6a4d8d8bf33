pin send
def send(url: str):
    pass
