<<<<<<< ours
LIMIT = 2
=======
LIMIT = 3
>>>>>>> theirs


def send(url):
    return retry(url, 5)
