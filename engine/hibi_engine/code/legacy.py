"""Completing a side that was imported with only a quote and a position.

The recorded text is put back where it most likely stood, and pinned there. What the file says today
becomes the baseline only if it is equivalent to that.
"""

from msgspec.structs import replace

from .. import thresholds as limit
from ..model import Quote, Side, Span
from ..similarity import occurrences
from ..text import WORD, Text
from . import as_text
from .duplicates import recorded
from .locate import locate
from .parse import parsed
from .pinning import pin_span
from .symbols import outline
from .text_search import fit, loose_occurrences, similarity, squeeze, stripped, whole_lines

_HEADING_CHARS = 200


def restore(side: Side, text: Text) -> Side:
    quote = _trimmed(recorded(side))
    span = _likeliest(quote, side.position or (0, 0), text) if quote.exact else None
    if not span:
        return replace(side, blob="")
    if text.slice(span) == quote.exact and fit(quote, text.content, span) == 1:
        return _with_extras(side, pin_span(text, span))
    past, at = _put_back(quote, text, span)
    restored = pin_span(past, at)
    assert restored.position
    if not _is_borne_out(quote, past.content, at, restored.position):
        restored = pin_span(*_put_back(quote, past, restored.position))
    located = locate(restored, text)
    return _with_extras(side, pin_span(text, located.span) if located and located.equivalent else restored)


def _with_extras(side: Side, pinned: Side) -> Side:
    return replace(pinned, custom=side.custom, hints=side.hints)


def _trimmed(quote: Quote) -> Quote:
    start, end = stripped(quote.exact, (0, len(quote.exact)))
    return Quote(quote.exact[start:end], quote.prefix + quote.exact[:start], quote.exact[end:] + quote.suffix)


def _likeliest(quote: Quote, position: Span, text: Text) -> Span | None:
    content = text.content
    spans = [*occurrences(content, quote.exact)] or loose_occurrences(content, quote.exact)
    if not any(fit(quote, content, span) == 1 for span in spans):
        spans += as_text.resembling(quote, content) + _named_in(quote, text)
    elif len(spans) == 1 and spans[0] != position:  # it may be a twin, with the same neighbours
        spans += as_text.between_neighbours(quote, content)
    nearest = min(spans, key=lambda span: abs(span[0] - position[0]), default=None)
    scored = {span: (similarity(quote.exact, text.slice(span)), fit(quote, content, span)) for span in spans}
    plausible = [
        span
        for span, (alike, placed) in scored.items()
        if alike >= limit.MOVED_BAND or placed >= limit.SAME_PLACE_FIT
    ]
    return max(
        plausible, key=lambda span: sum(scored[span]) + limit.BETTER_FIT * (span == nearest), default=None
    )


def _named_in(quote: Quote, text: Text) -> list[Span]:
    """The definitions that the quote could be the heading of."""
    source, heading = parsed(text), quote.exact[:_HEADING_CHARS]
    if not source:
        return []
    words = set(WORD.findall(heading))
    symbols = (s for s in outline(source, False) if words.issuperset(WORD.findall(s.declared.name)))
    return [stripped(text.content, source.span(symbol.start, symbol.end)) for symbol in symbols]


def _put_back(quote: Quote, text: Text, span: Span) -> tuple[Text, Span]:
    """The text with the quote in place of the span, and as much of its lines as was recorded."""
    content, (start, end) = text.content, span
    lines = whole_lines(content, span)
    lead, rest = quote.prefix.rpartition("\n")[2].lstrip(), quote.suffix.partition("\n")[0]
    is_short = (len(quote.prefix) < limit.CONTEXT_CHARS, len(quote.suffix) < limit.CONTEXT_CHARS)
    start = lines[0] if is_short[0] or "\n" in quote.prefix else max(lines[0], start - len(lead))
    end = lines[1] if is_short[1] or "\n" in quote.suffix else min(lines[1], end + len(rest))
    before, old_indent = content[:start], quote.prefix.rpartition("\n")[2].removesuffix(lead)
    if "\n" in quote.exact and "\n" in quote.prefix:  # its other lines are indented to go with this
        before = before.rstrip(" \t") + old_indent
    before += lead
    return Text(text.path, before + quote.exact + rest + content[end:]), (
        len(before),
        len(before) + len(quote.exact),
    )


def _is_borne_out(quote: Quote, content: str, own: Span, grown: Span) -> bool:
    """Whether what a span grew by was there when it was recorded, as far as its context can tell."""
    before, after = squeeze(content[grown[0] : own[0]]), squeeze(content[own[1] : grown[1]])
    prefix, suffix = squeeze(quote.prefix), squeeze(quote.suffix)
    starts_alike = prefix.endswith(before) or (
        before.endswith(prefix) and len(quote.prefix) >= limit.CONTEXT_CHARS
    )
    ends_alike = suffix.startswith(after) or (
        after.startswith(suffix) and len(quote.suffix) >= limit.CONTEXT_CHARS
    )
    return starts_alike and ends_alike
