"""The places in a parsed file that a side can pin, and the ones that it could be now."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from .. import model
from ..model import Aspect
from ..text import digest
from .language import Language, Share, descend, field, named
from .normal import Form, normalise
from .symbols import Symbol, attached, lookup, members
from .syntax import Source, memoised

NAMED_ASPECTS = ("whole", "signature", "parameter", "exists")
_COMMENT_MARKS = re.compile(
    r"""^\s*(?:/\*+!?|//+!?|\#+|\*+(?!/)|[rRuU]?(?:\"\"\"|'''))|(?:\*+/|\"\"\"|''')$""", re.M
)


class Piece(NamedTuple):
    """Nodes that count, up to a byte."""

    nodes: tuple[Node, ...]
    end: int
    share: Share | None = None


class Place(NamedTuple):
    aspect: Aspect
    start: int  # in bytes
    end: int
    pieces: tuple[Piece, ...]
    kind: str
    symbol: Symbol | None  # that it is part of, or lies inside

    def __hash__(self) -> int:
        return self.start ^ self.end << 24


@memoised
def form_of(source: Source, place: Place) -> Form:
    if place.aspect == "comment":
        return _prose_form(source, place)
    first, *others = (normalise(source.language, *piece) for piece in place.pieces)
    for other in others:
        first.extend(other)
    return first


def comment_words(comment: str) -> list[str]:
    from ..prose import words

    return words(_COMMENT_MARKS.sub("", comment))


def _prose_form(source: Source, place: Place) -> Form:
    form = Form(source.language)
    form.tokens = comment_words(source.between(place.start, place.end))
    form.origins = [None] * len(form.tokens)
    return form


def body_hash(source: Source, symbol: Symbol) -> str:
    name = symbol.declared.name.rpartition(".")[2]
    return digest(symbol.declared.kind, form_of(source, whole(source, symbol)).nameless_hash(name))


def _trimmed(source: Source, end: int) -> int:
    while end and source.data[end - 1] in b" \t\n":
        end -= 1
    return end


def whole(source: Source, symbol: Symbol) -> Place:
    end = _trimmed(source, symbol.end)
    piece = Piece(symbol.nodes, symbol.nodes[-1].end_byte, symbol.declared.share)
    return Place("whole", symbol.start, end, (piece,), symbol.nodes[-1].type, symbol)


def end_before(language: Language, node: Node) -> int:
    before = node.prev_sibling
    while before and before.type in language.comments:
        before = before.prev_sibling
    return before.end_byte if before else node.start_byte


def part_of(source: Source, symbol: Symbol, aspect: Aspect, parameter: str = "") -> Place | None:
    """None when the definition has no such parameter."""
    declared = symbol.declared
    if aspect == "exists":
        label = declared.label
        return Place(aspect, label.start_byte, label.end_byte, (Piece((label,), 0),), label.type, symbol)
    if aspect == "parameter":
        for node, label, default in source.language.parameters(declared.holder):
            if label.text == parameter.encode():
                nodes = (label, default) if default else (label,)
                return Place(aspect, *node.byte_range, (Piece(nodes, nodes[-1].end_byte),), node.type, symbol)
        return None
    place = whole(source, symbol)
    if aspect == "signature" and (
        body := field(declared.holder, "body") or declared.members or declared.value
    ):
        end = end_before(source.language, body)
        return place._replace(aspect=aspect, end=end, pieces=(Piece(symbol.nodes, end, declared.share),))
    return place._replace(aspect=aspect)


def parts_of(source: Source, symbols: Sequence[Symbol], aspect: Aspect, parameter: str = "") -> list[Place]:
    places = [place for symbol in symbols if (place := part_of(source, symbol, aspect, parameter))]
    return places[:1] if aspect == "exists" else places


def joined(places: Sequence[Place]) -> Place:
    pieces = tuple(piece for place in places for piece in place.pieces)
    return places[0]._replace(end=places[-1].end, pieces=pieces)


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
    end = _trimmed(source, last.end_byte)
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
    """The nodes of a definition that lie in no nested one."""
    nested = set()
    stack = [scope]
    while stack:
        for member in members(source, stack.pop()):
            if member.declared.kind:
                nested.add(member.own[-1].id)
            else:
                stack.append(member)
    for root in scope.own if scope else [source.root]:
        yield from descend(root, lambda node: [c for c in node.named_children if c.id not in nested])


@memoised
def _runs(source: Source, scope: Symbol | None) -> dict[str, list[tuple[list[Place], int]]]:
    """By kind, each unit of a scope: its siblings, and its index among them."""
    index: dict[str, list[tuple[list[Place], int]]] = {}
    for node in _own_nodes(source, scope):
        if node.child_count:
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
        end = _trimmed(source, node.end_byte)
        place = Place("comment", node.start_byte, end, (Piece((node,), end),), "comment", scope)
        gap = source.data[found[-1].end : place.start] if found else b"-"
        if not gap.strip() and gap.count(b"\n") <= 1:
            found[-1] = found[-1]._replace(end=max(end, found[-1].end))
        else:
            found.append(place)
    return found


@memoised
def spans_in(source: Source, scope: Symbol | None, aspect: Aspect, kind: str, parts: int) -> list[Place]:
    if aspect == "comment":
        return comments_in(source, scope)
    runs = (joined(siblings[first : first + parts]) for siblings, first in _runs(source, scope).get(kind, ()))
    places = filter(None, (header(source, run) for run in runs)) if aspect == "header" else runs
    return sorted(places, key=lambda place: place.start)


def kinds_in(source: Source, scope: Symbol | None) -> list[str]:
    return [*_runs(source, scope)]


def scopes_of(source: Source, node: model.Node) -> Sequence[Symbol | None]:
    return lookup(source, node.symbol) if node.symbol else [None]


def contenders(source: Source, node: model.Node) -> list[Place]:
    """Every place that has the selector's symbol and shape, whatever it says."""
    if node.aspect in NAMED_ASPECTS:
        places = parts_of(source, lookup(source, node.symbol), node.aspect, node.parameter)
        return [joined(places)] if places and node.parts > 1 else places
    scopes = scopes_of(source, node)
    return [p for scope in scopes for p in spans_in(source, scope, node.aspect, node.node_type, node.parts)]
