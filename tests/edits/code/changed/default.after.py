class Client:
    def __init__(self, timeout=30.0):
        pass
