"""Finding and comparing text, with no knowledge of syntax."""

import re

from .. import thresholds as limit
from ..errors import HibiError
from ..model import Quote, Span, Target
from ..similarity import bitap, occurrences
from ..similarity import similarity as plain_similarity
from ..text import Text

_PIECE = re.compile(r"\w+|\S")
_EDGE = 32  # the longest pattern that Bitap takes
_LONG = 4000  # a longer text is compared by its words
_PROBE = 400


def squeeze(content: str) -> str:
    """Without what a formatter changes most."""
    return "".join(content.split()).replace("'", '"')


def similarity(old: str, new: str) -> float:
    """Whatever the spacing and the quotes."""
    if old == new:
        return 1.0
    shorter, longer = sorted((len(old), len(new)))
    if longer <= _LONG:
        return plain_similarity(squeeze(old), squeeze(new))
    return round(shorter / longer, 4) if shorter < longer // 10 else plain_similarity(old, new)


def fit(quote: Quote, content: str, span: Span) -> float:
    """How well the text around a span agrees with the text that was around the quote."""
    return sum(fit_of_each_side(quote, content, span)) / 2


def fit_of_each_side(quote: Quote, content: str, span: Span) -> tuple[float, float]:
    before, after = squeeze(quote.prefix), squeeze(quote.suffix)
    reach = 4 * limit.CONTEXT_CHARS
    leading = squeeze(content[max(0, span[0] - reach) : span[0]])
    trailing = squeeze(content[span[1] : span[1] + reach])
    # An empty neighbour was the edge of the file, unless it was cut short in a long run of spaces.
    if before or len(quote.prefix) >= limit.CONTEXT_CHARS:
        leading = leading[-len(before) :] if before else ""
    if after or len(quote.suffix) >= limit.CONTEXT_CHARS:
        trailing = trailing[: len(after)]
    return similarity(before, leading), similarity(after, trailing)


def loose_occurrences(content: str, wanted: str) -> list[Span]:
    """Whatever the spacing and wrapping. Part of a longer word counts only when nothing else does."""
    pieces = _PIECE.findall(wanted)
    if not pieces:
        return []
    if len(wanted) > _PROBE and (exact := [*occurrences(content, wanted.strip())]):
        return exact
    spans = [match.span() for match in re.finditer(r"\s*+".join(map(re.escape, pieces)), content)]
    return [span for span in spans if not any(_splits_word(content, edge) for edge in span)] or spans


def _splits_word(content: str, offset: int) -> bool:
    return offset > 0 and re.fullmatch(r"\w\w", content[offset - 1 : offset + 1]) is not None


def nearest(content: str, wanted: str) -> Span | None:
    """The most similar stretch. Alignment finds the neighbourhood, and Bitap each end within it."""
    from rapidfuzz.fuzz import partial_ratio_alignment

    if not content.strip() or not wanted:
        return None
    head = partial_ratio_alignment(wanted[:_PROBE], content)
    if head is None or not head.score:
        return None
    start, end = head.dest_start, head.dest_end
    if len(wanted) > _PROBE:
        window = content[start : start + 2 * len(wanted)]
        tail = partial_ratio_alignment(wanted[-_PROBE:], window)
        end = start + tail.dest_end if tail else end
    first, last = wanted[:_EDGE], wanted[-_EDGE:]
    refined = (
        _bitap(content, first, start),
        min(len(content), _bitap(content, last, end - len(last)) + len(last)),
    )
    return max(refined, (start, end), key=lambda span: similarity(wanted, content[span[0] : span[1]]))


def _bitap(content: str, pattern: str, near: int) -> int:
    base = max(0, near - _PROBE // 2)
    found = bitap(content[base : base + _PROBE + _EDGE], pattern, max(0, near) - base)
    return base + found if found >= 0 else max(0, near)


def whole_lines(content: str, span: Span) -> Span:
    """Without the space at either end."""
    start = content.rfind("\n", 0, span[0]) + 1
    end = content.find("\n", max(span[0], span[1] - 1))
    return stripped(content, (start, len(content) if end < 0 else end))


def stripped(content: str, span: Span) -> Span:
    chosen = content[span[0] : span[1]]
    start = span[1] - len(chosen.lstrip())
    return start, start + len(chosen.strip())


def pointed_at(text: Text, target: Target) -> Span:
    """The span of a quote or range."""
    if target.quote is not None:
        return _quoted(text, target.quote)
    if target.lines:
        span = text.span_of_lines(*target.lines)
    elif target.chars and 0 <= target.chars[0] < target.chars[1] <= len(text.content):
        span = target.chars
    else:
        raise HibiError(f"{text.path} has no such range", f"Give characters from 0 to {len(text.content)}.")
    if not text.slice(span).strip():
        raise HibiError(f"{text.path}:{text.line_at(span[0])} is blank", "Point at the code itself.")
    return stripped(text.content, span)


def _quoted(text: Text, quote: str) -> Span:
    if not quote.strip():
        raise HibiError("The code quote is empty", "Quote the code that the sentence describes.")
    spans = loose_occurrences(text.content, quote)
    if len(spans) == 1:
        return spans[0]
    if spans:
        lines = [str(text.line_at(start)) for start, _ in spans[:10]]
        if len(spans) > 10:
            lines.append("...")
        raise HibiError(
            f"The quote occurs {len(spans)} times in {text.path}, on lines {', '.join(lines)}",
            "Quote more of it, or give its lines or its symbol.",
        )
    hint = "Check the quote, or give lines or a symbol."
    if near := nearest(text.content, quote):
        start, end = whole_lines(text.content, near)
        shown = text.slice((start, end) if end - start <= _PROBE else near)[:_PROBE]
        hint = f"The nearest text is on line {text.line_at(near[0])}: {' '.join(shown.split())}"
    raise HibiError(f"The quote is not in {text.path}", hint)
