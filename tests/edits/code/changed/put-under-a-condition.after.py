def send(url):
    if url:
        retry(url, attempts=5)
