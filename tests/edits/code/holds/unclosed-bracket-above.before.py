pin MAX_RETRIES
NAMES = [1, 2]

MAX_RETRIES = 5

def pause():
    pass
