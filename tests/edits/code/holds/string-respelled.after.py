BOX = Box("+\u00e9+\n" "| |\n")
