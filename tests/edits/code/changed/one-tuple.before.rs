pin ONE
const ONE: T = (1,);
