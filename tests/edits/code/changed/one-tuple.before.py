pin CODES
CODES = (1,)
