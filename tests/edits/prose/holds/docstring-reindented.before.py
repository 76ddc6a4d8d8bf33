def f():
    """«Waits five seconds
    at most.»"""
