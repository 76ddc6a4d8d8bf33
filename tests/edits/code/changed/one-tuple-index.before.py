pin FIRST
FIRST = table[1,]
