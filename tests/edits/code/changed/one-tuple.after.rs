const ONE: T = (1);
