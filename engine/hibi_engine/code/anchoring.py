"""The `Anchoring` protocol for code. Importing this loads tree-sitter, which a clean check never does."""

from ..languages import family
from ..model import Located, Side
from ..text import Text
from .candidates import candidates, clues
from .diff import changes
from .legacy import restore
from .locate import locate as _locate
from .pinning import complete, pin, repin
from .surroundings import is_recorded

__all__ = [
    "candidates",
    "changes",
    "clues",
    "complete",
    "family",
    "is_recorded",
    "locate",
    "pin",
    "repin",
    "restore",
]


def locate(side: Side, text: Text, elsewhere: bool = False) -> Located | None:
    """An imported side may have only a quote, and is completed first."""
    return _locate(side if side.node else restore(side, text), text, elsewhere)
