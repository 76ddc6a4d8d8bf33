"""Doc sides: sentences in documents, comments and docstrings."""

from .describe import changes, sentence
from .formats import family, is_document
from .legacy import restore
from .locate import candidates, clues, locate
from .normal_form import words
from .page import Region, regions
from .pin import pin, repin

__all__ = [
    "Region",
    "candidates",
    "changes",
    "clues",
    "family",
    "is_document",
    "locate",
    "pin",
    "regions",
    "repin",
    "restore",
    "sentence",
    "words",
]
