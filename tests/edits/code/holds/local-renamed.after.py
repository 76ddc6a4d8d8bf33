def total(items):
    running = 0
    for item in items:
        running += item.t
    try:
        return f"{running}", [y for y in items]
    except Error as error:
        raise Other from error
