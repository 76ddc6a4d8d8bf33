"""Which pieces of a page use which words. A rare word tells a sentence from its lookalikes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ..formats.inline import UNSPACED
from ..formats.patterns import lazy

_ASCII_TERM = lazy(r"[a-z0-9_]++")
_TERM = lazy(rf"[{UNSPACED}]|[^\W{UNSPACED}]++")
_COMMON = 24  # a word that more pieces use leads to none of them
_MOST_READ = 200


@lru_cache(maxsize=1 << 12)
def terms(form: str) -> frozenset[str]:
    """The words in lower case; single characters, in a script without spaces."""
    return frozenset((_ASCII_TERM if form.isascii() else _TERM).findall(form.lower()))


class Vocabulary:
    def __init__(self, forms: Iterable[str]) -> None:
        self._users: dict[str, list[int]] = defaultdict(list)
        for index, form in enumerate(forms):
            for term in terms(form):
                self._users[term].append(index)

    def sharing(self, wanted: frozenset[str], count: int) -> list[int]:
        """The pieces that have most of the rare words, best first."""
        # In a fixed order, so that no result depends on that of a set.
        known = [self._users[term] for term in sorted(wanted) if term in self._users]
        rare = [users for users in known if len(users) <= _COMMON]
        if not rare and len(known) == len(wanted):
            rare = [users[:_MOST_READ] for users in sorted(known, key=len)[:3]]
        scores: dict[int, float] = {}
        for users in rare:
            weight = len(users) ** -0.5
            for index in users:
                scores[index] = scores.get(index, 0) + weight
        return sorted(scores, key=scores.__getitem__, reverse=True)[:count]

    def kept(self, old: frozenset[str], new: frozenset[str]) -> float:
        """The share of the old words that are among the new, where a word counts less the more it is used."""
        weights = {term: (len(self._users.get(term, ())) or 1) ** -0.5 for term in sorted(old)}
        return float(sum(weights[term] for term in weights if term in new) / (sum(weights.values()) or 1))
