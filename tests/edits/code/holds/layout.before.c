pin pause
int pause(int n) { return (n*2); }
