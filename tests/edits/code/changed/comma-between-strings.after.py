NAMES = ["a" "b"]
