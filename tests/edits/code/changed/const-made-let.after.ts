let LIMIT = 5;
