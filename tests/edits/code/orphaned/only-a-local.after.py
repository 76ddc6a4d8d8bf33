def setup():
    MAX_RETRIES = 5
