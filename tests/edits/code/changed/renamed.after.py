def dispatch(url):
    return retry(url, 5)
