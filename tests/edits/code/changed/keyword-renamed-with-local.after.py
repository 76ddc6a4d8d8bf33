def send():
    tries = 5
    return get(tries=tries)
