def make():
    class Options:
        tries = 5
    return Options
