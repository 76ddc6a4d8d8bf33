pin MARK
MARK = """a
"""
