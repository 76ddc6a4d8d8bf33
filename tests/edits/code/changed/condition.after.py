def send(n):
    if n >= 5:
        raise TooMany
