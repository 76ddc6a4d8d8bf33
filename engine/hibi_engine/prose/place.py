"""Whether a span lies where a side was recorded: among the same neighbours, or at its inline id."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from ..model import Quote, Span
from ..text import WORD
from ..thresholds import CONTEXT_CHARS, CONTEXT_SIMILARITY
from .page import Page, Run, span_of
from .patterns import lazy

_ITEM_NUMBER = lazy(r"\n[ \t]*+\d{1,9}[.)] ")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_REACH = 8 * CONTEXT_CHARS  # room for padding and markers that have come since
_SIBLING_REACH = 1000
_FEWEST_LETTERS = 6


class Fit(NamedTuple):
    """How well the text on either side of a span agrees with the recorded context: 1 for wholly, or less."""

    before: float
    after: float

    @property
    def sides(self) -> int:
        return (self.before > 0) + (self.after > 0)

    @property
    def exact(self) -> bool:
        return self.before == self.after == 1


class Place:
    def __init__(self, page: Page, quote: Quote, inline_id: str) -> None:
        self.page = page
        self.quote = quote
        self.marker = find_marker(page.content, inline_id)

    def fit(self, span: Span) -> Fit:
        return Fit(self._fit_before(span[0]), self._fit_after(span[1]))

    def likeness(self, span: Span) -> float:
        """Of the context, however slight: the share of it that is intact from the span outwards."""
        prefix, suffix = self._context
        before, after = self.page.before(span[0], _REACH), self.page.after(span[1], _REACH)
        intact = _shared(prefix[::-1], (_edge(before, _REACH) + _letters(before))[::-1])
        intact += _shared(suffix, _letters(after) + _edge(after, _REACH))
        return intact / max(_FEWEST_LETTERS, len(prefix) + len(suffix))

    def is_untouched(self, span: Span) -> bool:
        return self.page.quote(span) == self.quote

    def marked(self, runs: list[Run]) -> Run | None:
        """The one run beside the inline id that is nearest to it."""
        if not self.marker:
            return None
        start, end = self.marker
        beside = self.beside_marker(runs)
        return min(beside, key=lambda run: max(run[0].start - end, start - run[-1].end), default=None)

    def beside_marker(self, runs: list[Run]) -> list[Run]:
        blocks = self.page.blocks_beside(self.marker[0]) if self.marker else ()
        return [run for run in runs if run[0].block in blocks or run[-1].block in blocks]

    def is_sibling(self, run: Run, fit: Fit) -> bool:
        """Whether the run was there all along, beside the recorded span or near the gap that it left."""
        if fit.exact:
            return False
        start, end = span_of(run)
        prefix, suffix = self._context
        if len(suffix) >= _FEWEST_LETTERS and fit.after < 1 and self._fit_after(start) == 1:
            return True
        if len(prefix) >= _FEWEST_LETTERS and fit.before < 1 and self._fit_before(end) == 1:
            return True
        before, after = self.page.before(start, _SIBLING_REACH), self.page.after(start, _SIBLING_REACH)
        around = _edge(before, _SIBLING_REACH) + _letters(before + after) + _edge(after, _SIBLING_REACH)
        return min(len(prefix), len(suffix)) > 0 and prefix + suffix in around

    def _fit_before(self, offset: int) -> float:
        before = self.page.before(offset, _REACH)
        if len(self.quote.prefix) == CONTEXT_CHARS and before.endswith(self.quote.prefix):
            return 1.0
        return _agreement(self._context[0][::-1], (_edge(before, _REACH) + _letters(before))[::-1])

    def _fit_after(self, offset: int) -> float:
        after = self.page.after(offset, _REACH)
        if len(self.quote.suffix) == CONTEXT_CHARS and after.startswith(self.quote.suffix):
            return 1.0
        return _agreement(self._context[1], _letters(after) + _edge(after, _REACH))

    @cached_property
    def _context(self) -> tuple[str, str]:
        prefix, suffix = self.quote.prefix, self.quote.suffix
        return _edge(prefix, CONTEXT_CHARS) + _letters(prefix), _letters(suffix) + _edge(
            suffix, CONTEXT_CHARS
        )


def find_marker(content: str, inline_id: str) -> Span | None:
    if not inline_id or inline_id not in content:
        return None
    marker = re.search(rf"hibi:claim\s++id=[\"']?{re.escape(inline_id)}(?!\w|[.-]\w)", content)
    return marker.span() if marker else None


def _letters(context: str) -> str:
    """All that survives both re-wrapping and a cut at any character."""
    context = _ITEM_NUMBER.sub("", context)
    if context.isascii():
        return context.encode().translate(None, _ASCII_SIGNS).decode()
    return "".join(WORD.findall(normalize("NFC", context)))


def _edge(context: str, asked: int) -> str:
    """A sign for the start or end of the file, which is as good a neighbour as any."""
    return "$" if len(context) < asked else ""


def _shared(recorded: str, current: str) -> int:
    """The length of their common start."""
    if current.startswith(recorded):
        return len(recorded)
    return bisect_left(
        range(len(recorded)), True, key=lambda end: not current.startswith(recorded[: end + 1])
    )


def _agreement(recorded: str, current: str) -> float:
    """Both run outwards from the span."""
    if current.startswith(recorded):
        return 1.0
    from rapidfuzz.distance import Indel

    similarity = Indel.normalized_similarity(
        recorded, current[: len(recorded)], score_cutoff=CONTEXT_SIMILARITY
    )
    # A new sentence may have come between the span and its old neighbour.
    return similarity or (
        CONTEXT_SIMILARITY / 2 if len(recorded) >= _FEWEST_LETTERS and recorded in current else 0
    )
