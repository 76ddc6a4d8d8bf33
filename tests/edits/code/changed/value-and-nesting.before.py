pin send
def send(url):
    if url:
        check(5)
    get(url)
