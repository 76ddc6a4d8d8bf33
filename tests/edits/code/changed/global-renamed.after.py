def bump():
    global total
    total = 1
