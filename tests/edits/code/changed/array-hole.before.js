pin pair
const pair = [a, b];
