LIMITS = {"read": 5, "write": 7}
