"""The kinds of fact. Each reads statements from a page and asks the index, and knows no language."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ..model import Kind


def all_kinds() -> list[Kind[Any]]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return [module.KIND for module in modules if hasattr(module, "KIND")]
