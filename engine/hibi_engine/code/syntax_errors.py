"""Finding an intact span by its text, in a file whose tree a syntax error has spoilt."""

import re
from itertools import islice

from .. import thresholds as limit
from ..languages.language import descend
from ..model import Located, Node, Quote, Side, Span
from ..similarity import occurrences
from .duplicates import intact, recorded
from .equivalence import implied_by
from .parse import Source
from .places import Place
from .reparse import recall
from .symbols import lookup
from .text_search import fit

_REACH = 2000
_MOST_COPIES = 64
_NAME = re.compile(r"\w+")
_NEXT_LINE = re.compile(r"\n([ \t]*)\S")
_CLOSING = re.compile(rb"[ \t]*(?:[\n)\]}]|//|\Z)")
_DECORATION = re.compile(r"^[ \t]*((?:@|#\[).*)\n[ \t]*\Z", re.M)


def salvage(side: Side, node: Node, source: Source, seen: Located | None) -> Located | None:
    """`seen` is what the tree gave."""
    quote, content = recorded(side), source.content
    if node.implied:
        return None
    # Where its own definition parses, an error elsewhere excuses only text that has not stirred.
    own = lookup(source, node.symbol) if node.symbol else []
    is_sound = bool(own) and not any(symbol.nodes[-1].has_error for symbol in own)
    spans = [
        span
        for span in islice(occurrences(content, quote.exact), _MOST_COPIES)
        if _has_its_edges(quote, content, span, node.aspect in ("whole", "span"))
        and (not is_sound or fit(quote, content, span) == 1)
        and _is_misread(source, span, node, fit(quote, content, span) == 1)
        and not (seen and _has_grown(source, span, seen.span))
        and (not node.hints.repeated or _is_owned(content, span, node))
    ]
    if len(spans) < node.hints.duplicates[1]:
        return None
    return intact(side, content, max(spans, key=lambda span: fit(quote, content, span)))


def reads_the_same(side: Side, source: Source, place: Place) -> bool:
    """Where the grammar fails inside the span, its tree means little, and its tokens decide."""
    assert side.node
    if (
        not (place.has_error or side.node.hints.misread)
        or source.language.is_indented
        or place.aspect == "comment"
    ):
        return False
    past = recall(side, source, place) if implied_by(source, place) == side.node.implied else None
    return past is not None and _leaves(*past) == _leaves(source, place)


def _leaves(source: Source, place: Place) -> list[bytes]:
    """Without comments, or the separators that a formatter adds at the end of a line or a list."""
    language = source.language
    roots = (node for piece in place.pieces for node in piece.nodes)
    nodes = (
        n
        for root in roots
        for n in descend(root, lambda n: () if n.type in language.comments else n.children)
    )
    leaves, done = [], place.start
    for node in nodes:
        start, end = node.byte_range
        if start >= place.end or (node.child_count and node.type not in language.comments):
            continue
        leaves += source.data[done:start].split()  # text that the grammar gives no node
        done = end
        is_optional = node.type in language.separators and _CLOSING.match(source.data, end)
        if end > start and not is_optional and node.type not in language.comments:
            leaves.append(b'"' if node.type == "'" else source.data[start:end])
    return leaves


def _has_its_edges(quote: Quote, content: str, span: Span, is_whole: bool) -> bool:
    """Whether nothing was added to it: on its own lines, as a decorator, or at the end of its body."""
    before, after = content[max(0, span[0] - _REACH) : span[0]], content[span[1] : span[1] + _REACH]
    lead, now = quote.prefix.rpartition("\n")[2], before.rpartition("\n")[2]
    if "\n" not in quote.prefix and len(lead) == limit.CONTEXT_CHARS:
        now = now[-len(lead) :]
    rest, newline, _ = quote.suffix.partition("\n")
    if now != lead or not after.startswith(rest + newline):
        return False
    if _DECORATION.search(before) and not before.endswith(quote.prefix):
        return False
    was, follows = _NEXT_LINE.search(quote.suffix), _NEXT_LINE.search(after)
    depth = max(len(lead) - len(lead.lstrip()), len(was[1]) if was else 0)
    return not (is_whole and follows and len(follows[1]) > depth)


def _is_misread(source: Source, span: Span, node: Node, has_its_context: bool) -> bool:
    """Not where the tree is sound, nor in a comment. One stray quote makes a string of all that follows."""
    start, end = source.byte_range(span)
    root, *path = source.path_to(start, end)
    language = source.language
    quoting = (
        p
        for p in path
        if p.type in language.comments or (p.type in language.literals and not has_its_context)
    )
    if node.aspect != "comment" and any(p.start_byte < start and end <= p.end_byte for p in quoting):
        return False
    # Something indented at the top of the tree has lost what it was in.
    return has_its_context or root.is_error or not path or path[0].has_error or path[0].start_point.column > 0


def _has_grown(source: Source, span: Span, found: Span) -> bool:
    if found == span or not (found[0] <= span[0] and span[1] <= found[1]):
        return False
    return not source.path_to(*source.byte_range(found))[-1].has_error


def _is_owned(content: str, span: Span, node: Node) -> bool:
    """Whether the lines that it is indented under name its definition, rather than a twin's."""
    words = set(_NAME.findall(content[span[0] : span[1]].partition("\n")[0]))
    lines = content[: span[0] + 1].split("\n")
    depth = len(lines[-1])
    for line in reversed(lines):
        code = line.lstrip()
        if code[:1].isalpha() and (indent := len(line) - len(code)) < depth:
            words.update(_NAME.findall(code))
            depth = indent
    *owners, name = node.symbol.split(".")
    is_named = node.aspect in ("whole", "signature")  # and so the quote has its name
    return words.issuperset(_NAME.findall(" ".join(owners if is_named else [*owners, name])))
