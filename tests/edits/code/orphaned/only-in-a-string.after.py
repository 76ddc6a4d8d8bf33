OLD = """
def send(url):
    return retry(url, 5)
"""

