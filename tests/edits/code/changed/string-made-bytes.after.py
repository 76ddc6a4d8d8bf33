MARK = b"x"
