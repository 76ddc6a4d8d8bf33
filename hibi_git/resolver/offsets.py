"""The wire counts UTF-16 units, and Python counts characters."""

import re
from bisect import bisect_left
from functools import lru_cache

from .protocol import Region


def region_of(text: str, start: int, end: int) -> Region:
    """Of `text[start:end]`, for the wire."""
    wide, _ = _wide(text)
    return Region(start + bisect_left(wide, start), end + bisect_left(wide, end))


def span_of(text: str, start: int, end: int) -> tuple[int, int]:
    """Offsets from the wire, as indices of `text`."""
    _, wide = _wide(text)
    return start - bisect_left(wide, start), end - bisect_left(wide, end)


@lru_cache(maxsize=64)
def _wide(text: str) -> tuple[list[int], list[int]]:
    """Where the characters that take two units are: in characters, and in units."""
    places = [] if text.isascii() else [match.start() for match in re.finditer("[^\0-\uffff]", text)]
    return places, [place + earlier for earlier, place in enumerate(places)]
