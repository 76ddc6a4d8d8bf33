async def send(url):
    pass
