"""What git writes to a hook."""

import sys

from hibi_engine.errors import HibiError


def hook_input(name: str) -> bytes:
    if sys.stdin.isatty():
        raise HibiError(f"this reads what git gives a {name} hook", f"Run `hibi hooks install {name}`.")
    return sys.stdin.buffer.read()
