CODES = (1)
