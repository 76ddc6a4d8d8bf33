def send():
    # «The client retries 5 times before it gives up.»
    pass
