def send(url):
    if url:
        check(7)
        get(url)
