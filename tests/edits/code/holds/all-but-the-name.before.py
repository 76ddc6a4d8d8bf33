pin send#exists
def send(url):
    return 1
