pin send
def send():
    retries = 5
    return get(retries=retries)
