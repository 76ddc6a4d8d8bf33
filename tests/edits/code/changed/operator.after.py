def allowed(n):
    return n <= LIMIT
