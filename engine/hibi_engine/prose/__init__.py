"""Doc sides: sentences in documents, comments and docstrings."""

from .describe import changes, sentence
from .equivalence import words
from .formats import family, is_document
from .locate import candidates, clues, locate
from .page import Region, regions
from .pin import pin, repin
from .restoring import restore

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
