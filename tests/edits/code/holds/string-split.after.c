void warn(void) { puts("cannot open "
    "the file"); }
