class Client:
    def __init__(self, proxy=None, timeout=5.0):
        self.timeout = Timeout(timeout)
