async def send(request, stream):
    yield 2
