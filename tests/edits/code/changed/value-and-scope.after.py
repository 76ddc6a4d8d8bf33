def send():
    total = 7
    return count
