"""Doc sides: sentences in documents, comments and docstrings."""

from ..formats import family, is_document
from .changes import changes, one_line, sentence
from .legacy import restore
from .locate import candidates, clues, locate
from .normal_form import words
from .page import Kind, Region, regions
from .pin import pin, repin

__all__ = [
    "Kind",
    "Region",
    "candidates",
    "changes",
    "clues",
    "family",
    "is_document",
    "locate",
    "one_line",
    "pin",
    "regions",
    "repin",
    "restore",
    "sentence",
    "words",
]
