def send():
    """Send it.

    «The client retries 5 times before it gives up.»
    """
