pin send
def send(url, *args, retries=5):
    tries = 0
    return get(url, tries)
