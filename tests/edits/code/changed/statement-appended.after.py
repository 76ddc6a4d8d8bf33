def send(url):
    get(url)
    get(url)
