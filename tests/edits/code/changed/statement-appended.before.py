«def send(url):
    get(url)»
