pin send
@overload
def send(url: str): ...
def send(url):
    return 1
