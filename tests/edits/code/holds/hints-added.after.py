def send(url: str, *args: int, retries: int = 5) -> Response:
    tries: int = 0
    return get(url, tries)
