pin send
def send(url):
    return retry(url, 5)

def close():
    pass
