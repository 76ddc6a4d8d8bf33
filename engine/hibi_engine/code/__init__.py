"""Code sides: the `Anchoring` protocol for source and data files.

The functions that parse are imported on first use, and tree-sitter with them.
"""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..languages import family, language_of
from ..model import Node, Record, Side, Span
from ..text import WORD

if TYPE_CHECKING:
    from .catalogue import candidates, definitions, form_digest
    from .differences import changes
    from .legacy import restore
    from .locating import locate
    from .pinning import pin, repin

__all__ = [
    "Definition",
    "candidates",
    "changes",
    "clues",
    "definitions",
    "family",
    "form_digest",
    "language_of",
    "locate",
    "pin",
    "repin",
    "restore",
    "symbol_of",
]

_HOMES = {
    "candidates": "catalogue",
    "definitions": "catalogue",
    "form_digest": "catalogue",
    "changes": "differences",
    "locate": "locating",
    "pin": "pinning",
    "repin": "pinning",
    "restore": "legacy",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(name)
        globals()[name] = function = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return function


class Definition(Record, frozen=True):
    symbol: str
    kind: str  # `function`, `class`, `type`, `module`, `variable`, or `key` in a data file
    span: Span
    parameters: tuple[tuple[str, str | None], ...] = ()  # each name, and its default as written
    value: str | None = None  # as written, when it is one literal


def symbol_form(path: str, node: Node) -> str:
    forms = {"whole": "", "parameter": f"({node.parameter})", "signature": "#signature", "exists": "#exists"}
    return path + forms[node.aspect] if node.aspect in forms else ""


def symbol_of(side: Side) -> str:
    """The `--code-symbol` that pins the same thing; empty when there is none."""
    node = side.node
    if not node or (node.parts < node.namesakes and node.aspect in ("whole", "signature")):
        return ""
    return symbol_form(node.symbol, node)


def clues(side: Side) -> frozenset[str]:
    """A side with a symbol is found only under that symbol, whatever became of its comments and body."""
    if side.node and side.node.symbol:
        return frozenset(re.findall(r"\w+", side.node.symbol))
    return frozenset(WORD.findall(side.quote.exact if side.quote else ""))
