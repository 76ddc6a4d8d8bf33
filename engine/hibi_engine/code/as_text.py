"""Code graded as text: only line ends, trailing spaces and a uniform indent are set aside."""

from collections.abc import Iterator
from itertools import islice
from textwrap import dedent

from .. import thresholds as limit
from ..hints import NodeHints
from ..languages import language_of
from ..model import Located, Node, Quote, Side, Span
from ..similarity import occurrences
from ..text import Text, digest
from .duplicates import altered, choose, count_duplicates, displaced, intact, recorded
from .surroundings import Comparison
from .text_marks import compare_lines, record_lines
from .text_search import nearest, squeeze, stripped, whole_lines

_LONG_LINE = 1000
_MOST_NEIGHBOURS = 64
_MOST_COMPARED_CHARS = 1_000_000


def _indent(content: str, offset: int) -> str:
    start = content.rfind("\n", max(0, offset - _LONG_LINE), offset) + 1
    before = content[start:offset] if offset - start <= _LONG_LINE else ""
    return "" if before.strip() else before


def hash_of(content: str, span: Span) -> str:
    lines = [line.rstrip() for line in (_indent(content, span[0]) + content[span[0] : span[1]]).split("\n")]
    return digest(*dedent("\n".join(lines)).split("\n"))


def grown(content: str, span: Span) -> Span:
    """To whole lines, so that `5` to `50` is seen. In a minified line, to whole words."""
    lines = whole_lines(content, span)
    if (lines[1] - lines[0]) - (span[1] - span[0]) <= _LONG_LINE:
        return lines
    start, end = span
    while start > span[0] - limit.CONTEXT_CHARS and start and content[start - 1].isalnum():
        start -= 1
    while end < min(len(content), span[1] + limit.CONTEXT_CHARS) and content[end].isalnum():
        end += 1
    return start, end


def _duplicates(text: Text, exact: str, wanted: str) -> list[Span]:
    content = text.content
    found = _same_lines(text, exact) if "\n" in exact else occurrences(content, exact)
    spans = {grown(content, stripped(content, span)) for span in found}
    return sorted(span for span in spans if hash_of(content, span) == wanted)


def _unindented(text: Text) -> str:
    return "\n".join(line.strip() for line in text.content.split("\n"))


def _same_lines(text: Text, exact: str) -> Iterator[Span]:
    """Where the lines are, however indented. In a file that repeats itself, only the first so many."""
    flat, lines = text.derive(_unindented), [line.strip() for line in exact.split("\n")]
    wanted, at, row = "\n".join(lines), 0, 1
    for _ in range(max(8, _MOST_COMPARED_CHARS // len(exact))):
        found = flat.find(wanted, at)
        if found < 0:
            return
        row, at = row + flat.count("\n", max(at - 1, 0), found), found + 1
        start, end = text.span_of_lines(row, min(row + len(lines) - 1, len(text.line_starts)))
        first_end, last_start = text.content.find("\n", start), text.content.rfind("\n", 0, end)
        yield (
            text.content.rfind(lines[0], start, first_end),
            text.content.find(lines[-1], last_start) + len(lines[-1]),
        )


def pin(text: Text, pointed: Span) -> Side:
    span = grown(text.content, pointed)
    node = Node(
        "text", "lines", "", hash_of(text.content, span), "1", aspect="span", hints=hints_for(text, span)
    )
    return Side("code", text.path, text.blob, text.line_at(span[0]), text.quote(span), span, node)


def hints_for(text: Text, span: Span) -> NodeHints:
    quote, content = text.quote(span), text.content
    same = _duplicates(text, quote.exact, hash_of(content, span))
    others = {grown(content, one) for one in between_neighbours(quote, content)}
    hashes = {hash_of(content, other) for other in others if not _overlap(other, span)}
    surroundings = record_lines(text, span)
    duplicates = (other for other in same[:_MOST_NEIGHBOURS] if other != span)
    return NodeHints(
        duplicates=count_duplicates(quote, content, span, same),
        lookalike_spans=tuple((other, 100) for other in sorted(hashes)[: limit.MAX_LOOKALIKES]),
        surroundings=surroundings,
        peers=1 + sum(not compare_lines(text, other, surroundings, strict=True) for other in duplicates),
    )


def differences(side: Side, text: Text, span: Span, strict: bool = False) -> Comparison:
    """Marks from a tree and marks from layout cannot be compared."""
    is_comparable = side.node and language_of(side.file) == language_of(text.path)
    return compare_lines(
        text, span, side.node.hints.surroundings if side.node and is_comparable else (), strict
    )


def locate(side: Side, text: Text, elsewhere: bool) -> Located | None:
    assert side.node
    quote, content, hints = recorded(side), text.content, side.node.hints
    if elsewhere and len(squeeze(quote.exact)) < limit.MIN_TRAVELLING_CHARS:
        return None
    same = _duplicates(text, quote.exact, side.node.semantic_hash)
    placed = [span for span in same[:_MOST_NEIGHBOURS] if not differences(side, text, span, strict=True)]
    if len(placed) == hints.peers == 1 < len(same) <= _MOST_NEIGHBOURS:
        return intact(side, content, placed[0])

    def edits() -> list[Span]:
        """Lines that were put in beside the span do not make it an edit of itself."""
        spans = {grown(content, span) for span in resembling(quote, content)}
        new = (span for span in spans if hash_of(content, span) not in dict(hints.lookalike_spans))
        return sorted(span for span in new if not any(_overlap(span, one) for one in same))

    chosen = choose(side, content, same, edits)
    if not chosen:
        return None
    span, rivals = chosen
    if span in same:
        if found := differences(side, text, span):
            return displaced(side, content, span, found.hashes)
        return intact(side, content, span, rivals)
    edited = altered(side, content, span, hash_of(content, span))
    return None if elsewhere and edited.scores["text-quote"] < limit.NAMELESS_SIMILARITY else edited


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def resembling(quote: Quote, content: str) -> list[Span]:
    """What reads most like the quote, and what stands between its old neighbours."""
    near = nearest(content, quote.exact)
    spans = [stripped(content, near)] if near and content[near[0] : near[1]].strip() else []
    return spans + between_neighbours(quote, content)


def between_neighbours(quote: Quote, content: str) -> list[Span]:
    before, after = quote.prefix.strip(), quote.suffix.strip()
    reach = 2 * len(quote.exact) + _LONG_LINE
    spans = []
    for _, start in islice(occurrences(content, before), _MOST_NEIGHBOURS) if before else [(0, 0)]:
        end = content.find(after, start, start + reach) if after else len(content)
        if 0 <= end <= start + reach and content[start:end].strip():
            spans.append(stripped(content, (start, end)))
    return spans
