pin send
def send(url):
    return 1
