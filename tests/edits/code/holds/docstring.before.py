pin send
def send(url):
    """Sends."""
    return get(url)
