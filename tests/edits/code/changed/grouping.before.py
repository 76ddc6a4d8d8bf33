pin WAIT
WAIT = (a + b) * c
