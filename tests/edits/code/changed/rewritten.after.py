def send(request, *, stream=False):
    with pool.connection() as link:
        yield from link.exchange(request, "GET", 30)
