"""The text around a span, in the form in which it is compared: its letters, read from the span outwards."""

from bisect import bisect_left
from unicodedata import normalize

from ..text import WORD
from .patterns import lazy

_ITEM_NUMBER = lazy(r"\n[ \t]*+\d{1,9}[.)] ")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())


def backwards(before: str, asked: int) -> str:
    return letters(before)[::-1] + edge(before, asked)


def forwards(after: str, asked: int) -> str:
    return letters(after) + edge(after, asked)


def shared(recorded: str, current: str) -> int:
    """The length of their common start."""
    ends = range(1, len(recorded) + 1)
    return bisect_left(ends, True, key=lambda end: not current.startswith(recorded[:end]))


def letters(context: str) -> str:
    """All that survives both re-wrapping and a cut at any character."""
    context = _ITEM_NUMBER.sub("", context)
    if context.isascii():
        return context.encode().translate(None, _ASCII_SIGNS).decode()
    return "".join(WORD.findall(normalize("NFC", context)))


def edge(context: str, asked: int) -> str:
    """A sign for the start or end of the file, which is as good a neighbour as any."""
    return "$" if len(context) < asked else ""
