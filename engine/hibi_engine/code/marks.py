"""Collecting the marks of a span from its language's row: its owners, its guards and its overrides."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ..languages.guards import conditions_of, terms
from ..languages.language import descend, named
from ..languages.marks import File, Key, Kind, Mark, Region, Step
from ..languages.owners import Items
from .exits import passed, unreached
from .overrides import of_a_parameter, overrides
from .parse import Source, memoised
from .places import NAMED_ASPECTS, Place
from .symbols import Symbol, lookup

LONG_RUN = 16  # statements
_DEEPEST_PATH = 200  # what lies further out than this is not read


@memoised
def marks_of(source: Source, place: Place) -> list[Mark]:
    if place.aspect == "comment":
        return []
    found: list[Mark] = []
    symbol = place.symbol if place.aspect in NAMED_ASPECTS else None
    for number, piece in enumerate(place.pieces):
        # A parameter, or a bare name, stands where its definition does.
        nodes = symbol.nodes if symbol and not number else piece.nodes
        path = [*source.ancestry(nodes[-1])]
        if symbol or not number:  # the statements of a run stand in one place
            end = nodes[-1].end_byte if symbol else place.end
            found += _from_above(source, path[-_DEEPEST_PATH:], nodes[-1].start_byte, end, place.symbol)
        found += overrides(source, place, path, only_its_own=number >= LONG_RUN)
    if place.aspect == "parameter":
        found += of_a_parameter(source, place)
    if place.symbol and not symbol and len(lookup(source, place.symbol.path)) > 1:
        found += _overload(source, place.symbol)
    return found if place.aspect == "exists" else found + _traits_in(source, place)


def _overload(source: Source, symbol: Symbol) -> Iterator[Mark]:
    """Among functions of one name, a span belongs to the one with these decorators and parameters."""
    if symbol.declared.kind == "function":
        parameters = tuple(one.node for one in source.language.parameters(symbol.declared.holder))
        outer = symbol.nodes[-1]
        decorators = named(outer)[:-1] if outer.type in source.language.wrappers else []
        note = "now in the `{code}` on line {line}"
        yield Mark(
            Kind.LABEL, (("overload", *decorators, *parameters),), symbol.declared.label.byte_range, note
        )


def other_overloads(source: Source, symbol: Symbol) -> Iterator[Mark]:
    """The marks of its namesakes, but for those that hand their work on to one another."""
    handing_on = re.compile(rb"\b(?:%s|this)\s*\(" % re.escape(symbol.declared.label.text or b""))
    for other in lookup(source, symbol.path):
        if other != symbol and not handing_on.search(source.data, other.declared.label.end_byte, other.end):
            yield from _overload(source, other)


def _from_above(
    source: Source, path: Sequence[Node], start: int, end: int, symbol: Symbol | None
) -> Iterator[Mark]:
    language = source.language
    row, is_in_block = language.surroundings, False
    for depth in range(len(path) - 2, -1, -1):
        node, child = path[depth], path[depth + 1]
        kind = node.type
        owner, guard = row.owners.get(kind), row.guards.get(kind)
        if owner or guard:
            is_in_path = symbol is not None and node.start_byte <= symbol.declared.label.start_byte
            step = Step(node, child, start, end, is_in_block, is_in_path)
            yield from owner(step) if owner else ()
            yield from guard(step) if guard else ()
        if row.returns and (kind in language.blocks or kind in row.alternatives or kind in row.reachable):
            yield from unreached(source, node, child)
            yield from passed(source, node, child)
        if kind in language.blocks and row.returns:
            is_in_block = is_in_block or not (language.is_optional and language.is_optional(node))
    yield from (region.mark for region in _regions(source) if region.start <= start < region.end)


def _file(source: Source) -> File:
    return File(source.path, source.data, source.root)


@memoised
def _regions(source: Source) -> list[Region]:
    read = source.language.surroundings.regions
    return [*read(_file(source))] if read else []


@memoised
def _traits(source: Source) -> list[tuple[int, Mark]]:
    read = source.language.surroundings.traits
    return sorted(read(_file(source)), key=lambda pair: pair[0]) if read else []


def _traits_in(source: Source, place: Place) -> list[Mark]:
    traits, found = _traits(source), []
    is_scattered = place.aspect in NAMED_ASPECTS and len(place.pieces) > 1
    ranges = [(piece.nodes[0].start_byte, piece.end) for piece in place.pieces] if is_scattered else []
    for extent in ranges or [(place.start, place.end)]:
        first, last = (bisect_left(traits, offset, key=lambda pair: pair[0]) for offset in extent)
        found += [mark for _, mark in traits[first:last]]
    return found


@memoised
def labels_in(source: Source, scope: Node) -> list[Mark]:
    """The marks that the owners in a scope would give, to tell one that is gone from one that is left."""
    row, found = source.language.surroundings, [region.mark for region in _regions(source)]
    for node in descend(scope, named):
        if (owner := row.owners.get(node.type)) and (children := named(node)):
            found += owner(Step(node, children[-1], node.end_byte, node.end_byte, False, False))
            for child in children[:-1] if isinstance(owner, Items) else ():
                found += owner(Step(node, child, child.end_byte, child.end_byte, False, False))
    return [mark for mark in found if mark.kind in (Kind.LABEL, Kind.NAME, Kind.OWNER, Kind.ALIAS)]


def tests_in(source: Source, scope: Node) -> Iterator[Key]:
    """The terms of every condition in a scope, and their negations."""
    for node in descend(scope, named):
        for condition in conditions_of(node) if node.type in source.language.surroundings.guards else ():
            yield from (*terms(condition, True), *terms(condition, False))
