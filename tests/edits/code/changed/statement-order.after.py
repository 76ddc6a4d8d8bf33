def send(url):
    get(url)
    check(url)
