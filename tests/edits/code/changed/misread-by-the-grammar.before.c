pin setup
int setup(void) { FOR_EACH(item, list) int x y; use(item, 5); }
