pin send#signature
def send(url, timeout=5):
    pass
