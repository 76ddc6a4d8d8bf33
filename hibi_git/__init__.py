"""Keeps documentation honest: anchors sentences to code, in git notes.

`cli` opens a `Workspace` and calls one of the `commands`; `render` writes the result.
docs/architecture.md follows a check through the rest.
"""

__version__ = "0.2.0.dev0"
