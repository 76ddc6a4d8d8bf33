def send(url):
    if url.secure:
        «retry(url, attempts=5)»
    else:
        retry(url, attempts=5)
