pin send
def send(url):
    check(url)
    get(url)
