MARK = """a\\n"""
