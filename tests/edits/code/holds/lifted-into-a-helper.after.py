def send(request):
    add_headers(request)
    return transport.handle(request)


def add_headers(request):
    «request.headers["Accept"] = "application/json"»
