pin send#signature
def send(url):
    pass
