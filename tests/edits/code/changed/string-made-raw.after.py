MARK = r"a\n"
