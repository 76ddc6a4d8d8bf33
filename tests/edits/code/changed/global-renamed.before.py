pin bump
def bump():
    global count
    count = 1
