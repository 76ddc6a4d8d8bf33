pin MARK
MARK = "x"
