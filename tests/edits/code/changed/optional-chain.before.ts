pin name
const name = user.name;
