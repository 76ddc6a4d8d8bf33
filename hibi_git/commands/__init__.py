"""One module a command. Each returns a result, and prints nothing."""
