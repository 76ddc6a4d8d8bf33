pin label
const label = `a ${b}`;
