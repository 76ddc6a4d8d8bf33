MARK = "a  b"
