const pair = [a, , b];
