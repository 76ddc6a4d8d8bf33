"""Whether a span lies where a side was recorded: among the same neighbours, or at its inline id."""

import re
from functools import cached_property
from typing import NamedTuple

from ..model import Quote, Span
from ..similarity import common_start, context_fit
from ..thresholds import CONTEXT_CHARS, CONTEXT_SIMILARITY, MAX_COUNTED_TWINS
from .normal_form import backwards, edge, forwards, letters
from .page import Page, Run, span_of

_SIBLING_REACH = 1000
_FEWEST_LETTERS = 6
_MOST_WEIGHED = 2 * MAX_COUNTED_TWINS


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
        """The share of the recorded context that is intact, counted from the span outwards."""
        prefix, suffix = self._context
        before, after = self.page.backwards(span[0]), self.page.forwards(span[1])
        intact = common_start(prefix, before) + common_start(suffix, after)
        return intact / max(_FEWEST_LETTERS, len(prefix) + len(suffix))

    def likeliest(self, runs: list[Run]) -> list[Run]:
        """Of very many runs, those with most of the context, and those at the inline id."""
        if len(runs) <= _MOST_WEIGHED:
            return runs
        from rapidfuzz.distance.Prefix import similarity as common  # faster than `common_start`

        (prefix, suffix), before, after = self._context, self.page.backwards, self.page.forwards
        intact = [common(prefix, before(run[0].start)) + common(suffix, after(run[-1].end)) for run in runs]
        best = sorted(range(len(runs)), key=intact.__getitem__, reverse=True)[:_MOST_WEIGHED]
        return sorted({*(runs[index] for index in best), *self.beside_marker(runs)})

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
        if not self.marker:
            return []
        blocks = self.page.blocks_beside(self.marker[0])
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
        around = edge(before, _SIBLING_REACH) + letters(before + after) + edge(after, _SIBLING_REACH)
        return min(len(prefix), len(suffix)) > 0 and prefix[::-1] + suffix in around

    def _fit_before(self, offset: int) -> float:
        if self.page.before(offset, CONTEXT_CHARS) == self.quote.prefix:
            return 1.0
        return _agreement(self._context[0], self.page.backwards(offset))

    def _fit_after(self, offset: int) -> float:
        if self.page.after(offset, CONTEXT_CHARS) == self.quote.suffix:
            return 1.0
        return _agreement(self._context[1], self.page.forwards(offset))

    @cached_property
    def _context(self) -> tuple[str, str]:
        return backwards(self.quote.prefix, CONTEXT_CHARS), forwards(self.quote.suffix, CONTEXT_CHARS)


def find_marker(content: str, inline_id: str) -> Span | None:
    if not inline_id or inline_id not in content:
        return None
    marker = re.search(rf"hibi:claim\s++id=[\"']?{re.escape(inline_id)}(?!\w|[.-]\w)", content)
    return marker.span() if marker else None


def _agreement(recorded: str, current: str) -> float:
    """How well one side fits: 0 unless it does clearly. Both texts run outwards from the span."""
    if current.startswith(recorded):
        return 1.0
    fit = context_fit(recorded, current)
    if fit >= CONTEXT_SIMILARITY:
        return fit
    # A new sentence may have come between the span and its old neighbour.
    return CONTEXT_SIMILARITY / 2 if len(recorded) >= _FEWEST_LETTERS and recorded in current else 0
