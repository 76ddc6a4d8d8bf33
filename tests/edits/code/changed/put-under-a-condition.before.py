def send(url):
    «retry(url, attempts=5)»
