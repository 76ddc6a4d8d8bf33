"""Picking, from thousands of statements in one scope, the few that are worth comparing with a side."""

from collections.abc import Sequence

from ..model import Quote, Span
from ..thresholds import CONTEXT_CHARS
from .search import squeeze

_OWN_CHARS = 300
_LIKELIEST = 8


class Crowd:
    def __init__(self, content: str, spans: Sequence[Span]) -> None:
        self._own = [squeeze(content[start : min(end, start + _OWN_CHARS)]) for start, end in spans]
        # A run of statements, or the heading of one, ends elsewhere than the statement that it starts with.
        self._onwards = [squeeze(content[start : start + _OWN_CHARS])[:CONTEXT_CHARS] for start, _ in spans]
        self._before = [squeeze(content[max(0, start - CONTEXT_CHARS) : start]) for start, _ in spans]
        self._copies: dict[str, list[int]] = {}
        for index, own in enumerate(self._own):
            self._copies.setdefault(own, []).append(index)

    def resembling(self, quote: Quote) -> list[int]:
        """Indexes, in order. Every copy of the likeliest is among them, so that copies can be counted."""
        from rapidfuzz import fuzz, process

        own, onwards = squeeze(quote.exact[:_OWN_CHARS]), squeeze((quote.exact + quote.suffix)[:_OWN_CHARS])
        views = (
            (own, self._own),
            (onwards[:CONTEXT_CHARS], self._onwards),
            (squeeze(quote.prefix), self._before),
        )
        found = [
            [index for _, _, index in process.extract(wanted, texts, scorer=fuzz.ratio, limit=_LIKELIEST)]
            for wanted, texts in views
        ]
        return sorted(set(self._copies[self._own[found[0][0]]]).union(*found))
