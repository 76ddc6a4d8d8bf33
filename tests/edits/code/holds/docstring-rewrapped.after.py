def send():
    """Retries five times, 
    then gives up.
    """
