FIRST = table[1]
