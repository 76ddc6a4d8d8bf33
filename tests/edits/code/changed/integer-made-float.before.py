pin WAIT
WAIT = 5
