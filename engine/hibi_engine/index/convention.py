"""Finds what a language's folder offers the index."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from .. import languages


@cache
def families() -> tuple[str, ...]:
    """Those that have a folder of their own."""
    return tuple(module.name for module in iter_modules(languages.__path__) if module.ispkg)


@cache
def offered(family: str, module: str, name: str) -> Any:
    """`name` in `languages/<family>/<module>.py`, or None if there is no such module."""
    dotted = f"{languages.__name__}.{family}.{module}"
    if family not in families() or not find_spec(dotted):
        return None
    return getattr(import_module(dotted), name)
