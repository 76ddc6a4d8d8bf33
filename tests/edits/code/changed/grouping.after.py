WAIT = a + b * c
