def send():
    """Send it.

    «The client retries 7 times before it gives up.»
    """
