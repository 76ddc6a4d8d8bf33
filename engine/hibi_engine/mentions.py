"""Where a sentence names something that a change touched."""

import re
from collections.abc import Iterable

from .model import Change


def bare(literal: str) -> str:
    """A literal as a sentence would write it."""
    quoted = len(literal) > 2 and literal[0] == literal[-1] and literal[0] in "'\"`"
    return literal[1:-1] if quoted else literal


def occurrences(sentence: str, term: str) -> list[tuple[int, int]]:
    """Where the term stands whole: 5 is not in 50, 1.5 or v5."""
    letter = "" if term[-1:].isdigit() else "|[A-Za-z]"  # a unit may follow a number
    pattern = rf"(?<![A-Za-z0-9_])(?<!\d[.,]){re.escape(term)}(?![0-9_]|[.,]\d{letter})"
    return [match.span() for match in re.finditer(pattern, sentence)] if term and term in sentence else []


def mentioned(sentence: str, changes: Iterable[Change]) -> list[str]:
    """The old values and names that the sentence has."""
    terms = (bare(change.old) for change in changes if change.kind != "edit")
    return list(dict.fromkeys(term for term in terms if occurrences(sentence, term)))
