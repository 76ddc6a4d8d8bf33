def check(url, value):
    char = next(char for char in url if char.isascii() and not char.isprintable())
    index = url.find(char)
    log(index)
    char = next(char for char in value if char.isascii() and not char.isprintable())
    index = value.find(char)
    raise InvalidURL("Invalid non-printable ASCII character in it")
