pin allowed
def allowed(n):
    return n < LIMIT
