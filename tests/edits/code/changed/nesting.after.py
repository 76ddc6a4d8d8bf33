def send(url):
    if url:
        check(url)
        get(url)
