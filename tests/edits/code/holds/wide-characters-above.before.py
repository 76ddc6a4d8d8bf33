pin send
def send(url):
    return retry("é", 5)
