"""Completing a side that was imported with only a quote and a position."""

from msgspec.structs import replace

from ..model import Side, Span
from ..text import Text
from . import plain
from .pinning import pin_span
from .search import fit, loose_occurrences, occurrences, similarity
from .sighting import recorded


def _likeliest(side: Side, content: str) -> Span | None:
    quote = recorded(side)
    spans = [*occurrences(content, quote.exact)] or loose_occurrences(content, quote.exact)
    spans += (
        plain.resembling(quote, content)
        if not spans or max(fit(quote, content, s) for s in spans) < 1
        else []
    )
    start = side.position[0] if side.position else 0

    def rank(span: Span) -> tuple[float, int]:
        return similarity(quote.exact, content[slice(*span)]) + fit(quote, content, span), -abs(
            span[0] - start
        )

    return max(spans, key=rank, default=None)


def restore(side: Side, text: Text) -> Side:
    from .locating import locate

    quote = recorded(side)
    span = _likeliest(side, text.content)
    if not span or not quote.exact.strip():
        return replace(side, blob="")
    if text.slice(span) == quote.exact and fit(quote, text.content, span) == 1:
        return pin_span(text, span)
    before = text.content[: span[0]]
    past = Text(text.path, before + quote.exact + text.content[span[1] :])
    restored = pin_span(past, (len(before), len(before) + len(quote.exact)))
    sighting = locate(restored, text)
    return pin_span(text, sighting.span) if sighting and sighting.equivalent else restored
