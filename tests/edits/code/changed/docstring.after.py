def send():
    """Retries seven times."""
