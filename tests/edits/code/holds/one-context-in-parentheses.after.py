def load(a):
    with (
        open(a) as f
    ):
        return f.read()
