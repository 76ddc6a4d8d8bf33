pin total
def total(items):
    t = 0
    for i in items:
        t += i.t
    try:
        return f"{t}", [x for x in items]
    except Error as e:
        raise Other from e
