"""How a project is driven from outside: its command lines, environment variables and configuration keys.

    source -> terms -> parts (`reading`, `expressions`) -> the project's commands (`links`, `commands`)
    source -> variables that it reads (`variables`)
    source, JSON schema or values file -> shapes of configuration (`shapes`) -> keys (`settings`)

What is read from one file is plain data that depends on its blob alone. A framework is a row of patterns
in its language's `frameworks` module, and nothing here knows one by name.
"""
