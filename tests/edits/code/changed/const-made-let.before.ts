pin LIMIT
const LIMIT = 5;
