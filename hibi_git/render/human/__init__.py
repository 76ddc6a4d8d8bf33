"""Results for people: one module for each of the command line's."""
