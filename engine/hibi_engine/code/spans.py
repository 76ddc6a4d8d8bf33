"""The statements, entries and comments in a definition, and which of them a side could be."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from tree_sitter import Node

from .. import model
from ..languages.language import Language, field, named
from ..model import Aspect, Quote, Span
from ..thresholds import CONTEXT_CHARS, MAX_COMPARED_SPANS
from .parse import Source, memoised
from .places import NAMED_ASPECTS, Piece, Place, end_before, joined, parts_of, trimmed
from .symbols import Symbol, attached, enclosing, lookup, members
from .text_search import squeeze

_OWN_CHARS = 300
_LIKELIEST = 8
Start = tuple[list[Place], int]  # siblings, and the index of one among them


def body_of(language: Language, node: Node) -> Node | None:
    """The block that a statement such as `if` governs."""
    while not (body := field(node, "body", "consequence")):
        children = named(node)
        if len(children) != 1:
            return next((child for child in children if child.type in language.blocks), None)
        node = children[0]
    return body


def unit(source: Source, nodes: tuple[Node, ...], scope: Symbol | None) -> Place:
    """One statement, parameter or entry."""
    last = nodes[-1]
    kind = source.language.aliases.get(last.type, last.type)
    end = trimmed(source, last.end_byte)
    return Place("span", nodes[0].start_byte, end, (Piece(nodes, last.end_byte),), kind, scope)


def header(source: Source, place: Place) -> Place | None:
    nodes = place.pieces[0][0]
    body = body_of(source.language, nodes[-1])
    end = end_before(source.language, body) if body else 0
    return (
        place._replace(aspect="header", end=end, pieces=(Piece(nodes, end),)) if end > place.start else None
    )


def is_prose(language: Language, node: Node, parent: Node) -> bool:
    if node.type in language.comments:
        return True
    return bool(language.is_docstring and parent.type in language.blocks and language.is_docstring(node))


@memoised
def units_in(source: Source, parent: Node, scope: Symbol | None) -> list[Place]:
    language = source.language
    if language.is_optional and language.is_optional(parent):
        return []
    every = parent.type in language.blocks or parent.type in language.lists
    return [
        unit(source, nodes, scope)
        for node, nodes in attached(language, parent)
        if (every or node.type in language.entries) and not is_prose(language, node, parent)
    ]


def _own_nodes(source: Source, scope: Symbol | None) -> Iterator[Node]:
    """The nodes of a definition that have children, and lie in no nested one."""
    nested = set()
    stack = [scope]
    while stack:
        for member in members(source, stack.pop()):
            if member.declared.kind:
                nested.add(member.own[-1].id)
            else:
                stack.append(member)
    for root in scope.own if scope else [source.root]:
        nodes = [root]
        while nodes:
            node = nodes.pop()
            yield node
            nodes += [c for c in reversed(node.named_children) if c.named_child_count and c.id not in nested]


@memoised
def _runs(source: Source, scope: Symbol | None) -> dict[str, list[Start]]:
    """By kind, each unit of a scope."""
    language = source.language
    index: dict[str, list[Start]] = {}
    for node in _own_nodes(source, scope):
        is_container = node.type in language.blocks or node.type in language.lists
        if is_container or any(child.type in language.entries for child in node.named_children):
            siblings = units_in(source, node, scope)
            for position, place in enumerate(siblings):
                index.setdefault(place.kind, []).append((siblings, position))
    return index


@memoised
def comments_in(source: Source, scope: Symbol | None) -> list[Place]:
    """Comments on consecutive lines are one, since they can be wrapped anew."""
    language = source.language
    nodes = [c for n in _own_nodes(source, scope) for c in n.named_children if is_prose(language, c, n)]
    found: list[Place] = []
    for node in sorted(nodes, key=lambda node: node.start_byte):
        end = trimmed(source, node.end_byte)
        place = Place("comment", node.start_byte, end, (Piece((node,), end),), "comment", scope)
        gap = source.data[found[-1].end : place.start] if found else b"-"
        if not gap.strip() and gap.count(b"\n") <= 1:
            found[-1] = found[-1]._replace(end=max(end, found[-1].end))
        else:
            found.append(place)
    return found


@memoised
def _starts(source: Source, scope: Symbol | None, kind: str) -> list[Start]:
    """Of every kind, if `kind` is empty."""
    by_kind = _runs(source, scope)
    starts = by_kind.get(kind, []) if kind else chain.from_iterable(by_kind.values())
    return sorted(starts, key=lambda start: start[0][start[1]].start)


class _Shortlist:
    """Picks, from thousands of statements in one scope, the few that are worth comparing with a side."""

    def __init__(self, content: str, spans: Sequence[Span]) -> None:
        self._own = [squeeze(content[start : min(end, start + _OWN_CHARS)]) for start, end in spans]
        # A run of statements, or the heading of one, ends elsewhere than the statement that it starts with.
        self._onwards = [squeeze(content[start : start + _OWN_CHARS])[:CONTEXT_CHARS] for start, _ in spans]
        self._before = [squeeze(content[max(0, start - CONTEXT_CHARS) : start]) for start, _ in spans]
        self._duplicates: dict[str, list[int]] = {}
        for index, own in enumerate(self._own):
            self._duplicates.setdefault(own, []).append(index)

    def resembling(self, quote: Quote) -> list[int]:
        """Indexes, in order. Every duplicate of the likeliest is among them, so that they can be counted."""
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
        return sorted(set(self._duplicates[self._own[found[0][0]]]).union(*found))


@memoised
def _shortlist(source: Source, scope: Symbol | None, kind: str) -> _Shortlist:
    places = (units[first] for units, first in _starts(source, scope, kind))
    return _Shortlist(source.content, [source.span(place.start, place.end) for place in places])


def spans_in(
    source: Source, scope: Symbol | None, aspect: Aspect, kind: str, parts: int, quote: Quote
) -> list[Place]:
    """Among very many, only those that read like the quote or stand where it stood."""
    if aspect == "comment":
        return comments_in(source, scope)
    starts = _starts(source, scope, kind)
    if len(starts) > MAX_COMPARED_SPANS:
        starts = [starts[index] for index in _shortlist(source, scope, kind).resembling(quote)]
    runs = (joined(units[first : first + parts]) if parts > 1 else units[first] for units, first in starts)
    return [*filter(None, (header(source, run) for run in runs))] if aspect == "header" else [*runs]


def scopes_of(source: Source, node: model.Node) -> Sequence[Symbol | None]:
    return lookup(source, node.symbol) if node.symbol else [None]


def contenders(source: Source, node: model.Node, quote: Quote) -> list[Place]:
    """The places that have the selector's symbol and shape, whatever they say."""
    if node.aspect in NAMED_ASPECTS:
        places = parts_of(source, lookup(source, node.symbol), node.aspect, node.parameter)
        return [joined(places)] if places and node.parts > 1 else places
    shape = node.aspect, node.node_type, node.parts
    return [place for scope in scopes_of(source, node) for place in spans_in(source, scope, *shape, quote)]


def count_siblings(source: Source, node: model.Node) -> int:
    """How many spans of the selector's kind stand under its symbol."""
    if node.aspect not in ("span", "header"):
        return 0
    return sum(len(_runs(source, scope).get(node.node_type, ())) for scope in scopes_of(source, node))


def reshaped(source: Source, node: model.Node, quote: Quote) -> Iterator[Place]:
    """What a span can become when an edit changes the kind of a statement, or the length of a run."""
    for scope in scopes_of(source, node) if node.aspect != "comment" else ():
        yield from spans_in(source, scope, node.aspect, "", node.parts, quote)
        for parts in (node.parts - 1, node.parts + 1) if node.parts > 1 else ():
            yield from spans_in(source, scope, node.aspect, node.node_type, parts, quote)


def untouched(source: Source, node: model.Node, quote: Quote) -> Place | None:
    """A statement that had no duplicate, and has the same text around it. This reads none of the others."""
    if node.aspect != "span" or node.parts > 1 or node.hints.duplicates[1] > 1 or not node.symbol:
        return None
    language, passage = source.language, quote.prefix + quote.exact + quote.suffix
    for scope in lookup(source, node.symbol):
        first, last = source.span(scope.start, scope.end)
        at = source.content.find(passage, max(0, first - len(quote.prefix)), last + len(quote.suffix))
        if at < 0:
            continue
        start, end = source.byte_range((at + len(quote.prefix), at + len(quote.prefix) + len(quote.exact)))
        for parent, child in pairwise(source.path_to(start, end)):
            is_unit = (
                parent.type in language.blocks
                or parent.type in language.lists
                or child.type in language.entries
            )
            if is_unit and child.byte_range == (start, end) and enclosing(source, start, end) == scope:
                place = unit(source, (child,), scope)
                return place if place.kind == node.node_type else None
    return None
