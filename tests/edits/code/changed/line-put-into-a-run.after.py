def send(url):
    check(url)
    log(url)
    get(url)
    return None
