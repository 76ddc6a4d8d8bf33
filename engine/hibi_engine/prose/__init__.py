"""Doc sides: sentences in documents, comments and docstrings.

`page` cuts what `formats` reads into pieces, and `normal_form` strips each to what it says. `pin` records
a run of pieces, with hints on its duplicates, section, list and columns. `locate` looks for copies of its
words (`recorded`), chooses among them by their `context`, and else looks for an `edited` sentence. A copy
still counts as changed if its `lists`, `columns` or `details` are not as they were; `changes` says how.
"""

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
