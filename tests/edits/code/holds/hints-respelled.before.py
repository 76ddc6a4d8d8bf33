pin send
def send(a: Optional[int], b: typing.List["Url"]) -> "Union[A, B]":
    return cast(a, b)
