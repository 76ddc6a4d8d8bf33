def send(url):
    if url.secure:
        first()
        retry(url, attempts=5)
        last()
    if url.secure:
        first()
        retry(url, attempts=5)
        last()
    if url.secure:
        first()
