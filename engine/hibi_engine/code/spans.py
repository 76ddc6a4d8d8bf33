"""The statements, entries and comments in a definition, and which of them a side could be."""

from collections.abc import Iterator, Sequence
from itertools import chain

from tree_sitter import Node

from .. import model
from ..model import Aspect
from .language import Language, descend, field, named
from .places import NAMED_ASPECTS, Piece, Place, end_before, joined, parts_of, trimmed
from .symbols import Symbol, attached, lookup, members
from .syntax import Source, memoised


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
        if node.named_child_count:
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
def spans_in(source: Source, scope: Symbol | None, aspect: Aspect, kind: str, parts: int) -> list[Place]:
    """Of every kind, if `kind` is empty."""
    if aspect == "comment":
        return comments_in(source, scope)
    by_kind = _runs(source, scope)
    starts = by_kind.get(kind, []) if kind else chain.from_iterable(by_kind.values())
    runs = (joined(units[first : first + parts]) if parts > 1 else units[first] for units, first in starts)
    places = filter(None, (header(source, run) for run in runs)) if aspect == "header" else runs
    return sorted(places, key=lambda place: place.start)


def scopes_of(source: Source, node: model.Node) -> Sequence[Symbol | None]:
    return lookup(source, node.symbol) if node.symbol else [None]


def contenders(source: Source, node: model.Node) -> list[Place]:
    """Every place that has the selector's symbol and shape, whatever it says."""
    if node.aspect in NAMED_ASPECTS:
        places = parts_of(source, lookup(source, node.symbol), node.aspect, node.parameter)
        return [joined(places)] if places and node.parts > 1 else places
    scopes = scopes_of(source, node)
    return [p for scope in scopes for p in spans_in(source, scope, node.aspect, node.node_type, node.parts)]


def reshaped(source: Source, node: model.Node) -> Iterator[Place]:
    """What a span can become when an edit changes the kind of a statement, or the length of a run."""
    for scope in scopes_of(source, node) if node.aspect != "comment" else ():
        yield from spans_in(source, scope, node.aspect, "", node.parts)
        for parts in (node.parts - 1, node.parts + 1) if node.parts > 1 else ():
            yield from spans_in(source, scope, node.aspect, node.node_type, parts)
