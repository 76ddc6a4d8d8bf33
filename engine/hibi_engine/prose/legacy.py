"""Complete a doc side that has only a quote and a position. Its quote may be part of a sentence."""

from unicodedata import normalize

from msgspec.structs import replace

from ..formats import Format
from ..formats.patterns import lazy
from ..model import Quote, Side
from ..similarity import occurrences
from ..text import Text
from ..thresholds import CONTEXT_CHARS, MAX_COUNTED_TWINS
from .context import Place
from .edited import best_edit
from .normal_form import unmargin
from .page import Page, Run, span_of
from .pin import side_on
from .recorded import Recorded
from .search import search

_LAYOUT = lazy(r"[\s*_`]++")
_MORE_WORDS = lazy(r"[ \t]*+[\w,;(]")


def restore(side: Side, text: Text) -> Side:
    page, recorded = text.derive(Page), Recorded(side)
    place, quote = Place(page, recorded.quote, side.inline_id), recorded.quote
    runs = search(text, quote.exact) or search(text, quote.exact, whole_words=False)

    def agreement(run: Run) -> float:
        start = text.content.find(quote.exact, *span_of(run))
        return sum(place.fit(span_of(run) if start < 0 else (start, start + len(quote.exact))))

    past = _as_recorded(side)
    if not runs:
        return past
    run = place.marked(runs) or max(
        runs, key=lambda run: (agreement(run), -abs(run[0].start - recorded.start))
    )
    old = Recorded(past)
    if agreement(run) < 2:
        edit = best_edit(old, Place(page, old.quote, side.inline_id), runs, elsewhere=False)
        if edit and edit.fit.sides == 2 and sum(edit.fit) > agreement(run):
            # Edited in place, so the words that were found are those of a twin.
            return replace(past, hints=replace(past.hints, copies=(100,) * min(len(runs), MAX_COUNTED_TWINS)))
    if not old.is_copy(page, run) and not _agrees(quote, text.slice(span_of(run)), page.format):
        return past
    return replace(side_on(text, page.whole(run), side.inline_id)[0], custom=side.custom)


def _as_recorded(side: Side) -> Side:
    """The side, grown to as much of its old sentence as its own context holds."""
    recorded = Recorded(side)
    quote = recorded.quote
    first, last = len(quote.prefix), len(quote.prefix) + len(quote.exact)
    run = recorded.run
    if not run:
        return replace(side, blob="")
    start, end = min(first, run[0].start), max(last, run[-1].end)
    shift = recorded.start - first
    return replace(
        side,
        blob="",
        quote=recorded.excerpt.quote((start, end)),
        position=(max(0, start + shift), end + shift),
    )


def _agrees(quote: Quote, sentence: str, form: Format) -> bool:
    """Whether the sentence reads, on both sides of the quote, as the recorded context says it did."""

    def dense(raw: str) -> str:
        return _LAYOUT.sub("", normalize("NFC", unmargin(raw, form)))

    prefix, exact, suffix, now = map(dense, (quote.prefix, quote.exact, quote.suffix, sentence))
    for start, end in occurrences(now, exact):
        before, after = now[:start], now[end:]
        if _continues(before[::-1], prefix[::-1], quote.prefix[::-1]) and _continues(
            after, suffix, quote.suffix
        ):
            return True
    return False


def _continues(now: str, then: str, context: str) -> bool:
    """All three run outwards from the quote: the rest of the sentence, the dense context, and the raw."""
    if len(then) < len(now):
        return now.startswith(then) and (not context or len(context) >= CONTEXT_CHARS // 2)
    # What the context holds beyond the sentence must have been another one, not words since removed.
    rest = context
    for char in now:
        rest = rest[rest.find(char) + 1 :]
    stopped = now.endswith((".", "!", "?", "。"))
    return then.startswith(now) and (stopped or not _MORE_WORDS.match(rest))
