def check(a, b):
    if a and b:
        return a
    for x, y in b:
        assert x, ("why")
    with (
        open(a) as f,
        open(b) as g,
    ):
        f.read()
        g.read()
