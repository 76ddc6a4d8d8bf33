pin send
LIMIT = 1


def send(url):
    return retry(url, 5)
