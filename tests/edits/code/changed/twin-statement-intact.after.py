def send(url):
    if url.secure:
        retry(url, attempts=7)
    else:
        retry(url, attempts=5)
