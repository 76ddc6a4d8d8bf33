def send(url):
    """Sends it.

    Twice.
    """
    return get(url)
