def send():
    a = first(7)
    b = second()
    return b - a
