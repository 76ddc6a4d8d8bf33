def send(request):
    prepare(request)
    «request.headers["Accept"] = "application/json"»
    return transport.handle(request)
