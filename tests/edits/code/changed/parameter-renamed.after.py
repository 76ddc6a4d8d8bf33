def send(target):
    return get(target)
