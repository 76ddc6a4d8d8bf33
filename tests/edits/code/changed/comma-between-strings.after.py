NAMES = ["ab"]
