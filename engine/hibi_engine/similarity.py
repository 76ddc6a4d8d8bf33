"""Finding text and saying how alike two texts are, for prose and code. Callers normalise the text first."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from .model import Span
from .thresholds import BITAP_DISTANCE, BITAP_THRESHOLD

_PIECE = re.compile(r"\w+|\S")
_ALIGNABLE_CHARS = 4000  # alignment is quadratic, so longer texts are compared by their words


def similarity(old: str, new: str) -> float:
    """From 0 to 1: the share of their characters that the two have in common, in order."""
    if old == new:
        return 1.0
    if len(old) * len(new) > _ALIGNABLE_CHARS**2:
        before, after = Counter(_PIECE.findall(old)), Counter(_PIECE.findall(new))
        return round(2 * (before & after).total() / (before.total() + after.total() or 1), 4)
    from rapidfuzz.distance import Indel

    return round(Indel.normalized_similarity(old, new), 4)


def context_fit(recorded: str, current: str) -> float:
    """How well the text on one side of a span agrees with what was there. Both run outwards from it."""
    return similarity(recorded, current[: len(recorded)])


def common_start(one: str, other: str) -> int:
    """How many characters both start with."""
    return bisect_left(range(1, len(one) + 1), True, key=lambda end: not other.startswith(one[:end]))


def occurrences(content: str, exact: str) -> Iterator[Span]:
    """Where the text is, without overlaps. An empty one is nowhere."""
    start = content.find(exact) if exact else -1
    while start >= 0:
        yield start, start + len(exact)
        start = content.find(exact, start + len(exact))


def bitap(window: str, pattern: str, expected: int) -> int:
    """Where the best inexact match near `expected` starts, or -1. It is slow, so keep both texts short."""
    from diff_match_patch import diff_match_patch

    matcher = diff_match_patch()
    matcher.Match_Threshold, matcher.Match_Distance = BITAP_THRESHOLD, BITAP_DISTANCE
    return int(matcher.match_main(window, pattern, expected))
