NAME = "日本語 🙂"
def send(url):
    return retry("é", 5)
