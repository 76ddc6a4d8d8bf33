"""Doc sides: sentences in documents, comments and docstrings."""

from .equivalence import words
from .formats import family, is_document

__all__ = ["family", "is_document", "words"]
