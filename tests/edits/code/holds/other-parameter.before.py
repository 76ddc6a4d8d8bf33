pin Client.__init__(timeout)
class Client:
    def __init__(self, timeout=5.0):
        self.timeout = timeout
