"""One module a command.

Each takes a workspace and options, returns a result, and prints nothing. The results are the JSON output.
"""
