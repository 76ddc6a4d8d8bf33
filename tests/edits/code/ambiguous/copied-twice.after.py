def send(url):
    with url.lock:
        first()
        retry(url, attempts=5)
        last()
    with url.lock:
        first()
        retry(url, attempts=5)
        last()
    with url.lock:
        first()
