def send(url):
    «check(url)
    get(url)»
    return None
