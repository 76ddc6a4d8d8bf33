def send(a: int | None, b: list[Url]) -> A | B:
    return cast(a, b)
