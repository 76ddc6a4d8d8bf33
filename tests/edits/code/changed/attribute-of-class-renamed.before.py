pin make
def make():
    class Options:
        retries = 5
    return Options
