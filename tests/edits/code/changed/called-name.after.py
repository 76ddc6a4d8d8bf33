def send(url):
    return post(url)
