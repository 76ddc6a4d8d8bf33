def broken((:):
    pass


def send(url):
    return retry(url, 7)
