pin send
def send():
    count = 5
    return count
