pin send
def send(url):
    return get(url)
