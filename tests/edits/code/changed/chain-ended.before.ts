pin name
const name = user?.a.b;
