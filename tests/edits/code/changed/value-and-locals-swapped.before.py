pin send
def send():
    a = first(5)
    b = second()
    return a - b
