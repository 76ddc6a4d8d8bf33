"""What a name was probably renamed to, from the edit that took it away."""

import re
from collections import Counter

from ..mentions import KEYWORDS

_TOKEN = r"-{0,2}\w++(?:-\w++)*+"
LEAST_LIKENESS = 0.72


def successor(name: str, before: str, after: str) -> str:
    """A word that is new to the file, and has the name's place in a line or is spelled much like it."""
    from rapidfuzz.distance import Indel

    old, new = before.splitlines(), after.splitlines()
    gone = [re.findall(_TOKEN, line) for line in set(old) - set(new) if name in line]
    added = [re.findall(_TOKEN, line) for line in set(new) - set(old)]
    fresh = {word for words in added for word in words} - set(re.findall(_TOKEN, before)) - KEYWORDS - {name}
    fresh = {word for word in fresh if word.startswith("--") == name.startswith("--") and len(word) > 2}
    places: dict[tuple[str, ...], list[str]] = {}
    for words in added:
        for word in fresh.intersection(words[:40]):
            places.setdefault(_blanked(words, word), []).append(word)
    votes = Counter(
        word for words in gone if len(words) > 2 for word in places.get(_blanked(words, name), ())
    )
    if len(votes) == 1:
        return next(iter(votes))
    likeness, best = max(((Indel.normalized_similarity(name, word), word) for word in fresh), default=(0, ""))
    return best if likeness >= LEAST_LIKENESS else ""


def _blanked(words: list[str], word: str) -> tuple[str, ...]:
    return tuple("" if one == word else one for one in words[:40])
