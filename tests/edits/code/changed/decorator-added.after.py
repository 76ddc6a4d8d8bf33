@cache
def send(url):
    return get(url)
