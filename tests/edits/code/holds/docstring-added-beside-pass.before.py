pin Timeout
class Timeout(Error):
    pass
