pin MARK
MARK = "a\n"
