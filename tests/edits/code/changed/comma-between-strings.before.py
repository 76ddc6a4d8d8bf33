pin NAMES
NAMES = ["a", "b"]
