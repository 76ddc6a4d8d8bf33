pin send
def send(url, retries=5):
    return get(url, retries)
