pin MARK
MARK = "a b"
