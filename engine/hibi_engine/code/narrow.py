"""What a span of code has that a sentence can name, and the least that has to be pinned for each."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from .. import model
from ..languages.language import descend, named, source_of
from ..languages.owners import Items
from ..model import Aspect, Candidate, Span
from ..text import Text
from ..values import COMMON_WORDS, bare, plain_number
from .exits import starts_with
from .parse import Source, memoised, parsed
from .places import Place, part_of, whole
from .snapping import in_prose, snap
from .spans import header, unit, units_in
from .symbols import Symbol, enclosing, lookup, members
from .text_search import similarity

SHORT_BRANCH_LINES = 4
_NUMBER = re.compile(rb"(?<![\w.])\d[\d_.]*")
_COMPOUND = re.compile(r"\b[A-Z](?:[A-Za-z0-9]*[a-z][A-Z]|[A-Z0-9]*_)\w*")


class Part(NamedTuple):
    span: Span
    symbol: str = ""  # as `--code-symbol` takes it; empty for a statement


class Parameter(NamedTuple):
    name: str
    is_option: bool  # it has a default
    part: Part


class Excerpt:
    """A long span, read for what a sentence can name in it."""

    def __init__(self, source: Source, span: Span) -> None:
        self.source, self.span = source, span
        self.start, self.end = source.byte_range(span)
        around = enclosing(source, self.start, self.end)
        inside = [one for one in members(source, around) if self.start <= one.start < self.end]
        is_overloaded = inside[1:] and inside[0].start == self.start and inside[0].path == inside[-1].path
        self.owners = (
            [one for one in inside if one.path == inside[0].path]
            if is_overloaded
            else [around]
            if around
            else []
        )
        self.owner = self.owners[-1] if self.owners else None
        self.own_names = self.owner.path.split(".") if self.owner else []

    @cached_property
    def parameters(self) -> list[Parameter]:
        """Of the function, or of the class's constructor."""
        source, owner = self.source, self.owner
        if not owner:
            return []
        inner = members(source, owner) if owner.declared.kind != "function" else ()
        constructors = (
            one for one in inner if one.declared.name in (*source.language.constructors, owner.declared.name)
        )
        return [
            Parameter(name, bool(default), Part(source.span(*node.byte_range), f"{symbol.path}({name})"))
            for symbol in (*self.owners, *constructors)
            for node, label, default in source.language.parameters(symbol.declared.holder)
            if self._holds(node) and (name := source_of(label)) not in source.language.receivers
        ]

    @cached_property
    def compounds(self) -> list[str]:
        """Constants and types whose names have several words."""
        return sorted(set(_COMPOUND.findall(self.source.content, *self.span)))

    @property
    def returns(self) -> list[Node]:
        return [node for node in self._exits if self._returns(node)]

    @property
    def raises(self) -> list[Node]:
        return [node for node in self._exits if not self._returns(node)]

    def spelled(self, term: str) -> Iterator[Node]:
        """The names and strings that are the term and nothing more."""
        wanted, at = term.encode(errors="replace"), self.start
        while term not in COMMON_WORDS and (at := self.source.data.find(wanted, at, self.end)) >= 0:
            if (node := self._token(at, at + len(wanted))) and bare(source_of(node)) == term:
                yield node
            at += len(wanted)

    def valued(self, numbers: Collection[str]) -> Iterator[Node]:
        for match in _NUMBER.finditer(self.source.data, self.start, self.end) if numbers else ():
            node = plain_number(match[0].decode()) in numbers and self._token(*match.span())
            if node and node.start_byte == match.start():
                yield node

    def parts_at(self, node: Node) -> list[Part]:
        source = self.source
        start, end = source.span(*node.byte_range)
        for one in self.parameters:
            if one.part.span[0] <= start and end <= one.part.span[1]:
                return [one.part]
        place = snap(source, *node.byte_range)
        if not place:
            return [Part(self.span)]  # what cannot be pinned must not be left out
        if place.symbol and place.aspect == "signature" and place.symbol.declared.label == node:
            return [self.part("whole", place.symbol)]
        return self._with_conditions(place)

    def part(self, aspect: Aspect, symbol: Symbol | None = None) -> Part:
        symbol = symbol or self.owner
        assert symbol
        place = part_of(self.source, symbol, aspect) or whole(self.source, symbol)
        name = symbol.path if aspect == "whole" else f"{symbol.path}#{aspect}"
        return Part(self.source.span(place.start, place.end), name)

    def set_around(self, node: Node) -> list[Part]:
        """For "only" and "all": the node with the other members of its list, its type or its `switch`."""
        source, row = self.source, self.source.language
        path = [*source.ancestry(node)]
        for outer, inner in zip(path[-2::-1], path[::-1], strict=False):
            is_list = outer.type in row.lists or isinstance(row.surroundings.owners.get(outer.type), Items)
            if is_list or inner.type in row.surroundings.alternatives:
                return self._around(outer, path)
            if outer.type in row.blocks:
                break
        return [Part(self.span)]  # another statement anywhere could add a member

    def _around(self, holder: Node, path: Sequence[Node]) -> list[Part]:
        """The statement that has the holder. A run of its entries would not see one added after them."""
        for node in reversed(path[: path.index(holder) + 1]):
            place = snap(self.source, *node.byte_range)
            if place and len(place.pieces) == 1 and place.start < named(holder)[0].start_byte:
                return self._with_conditions(place)
        return [Part(self.span)]

    def _with_conditions(self, place: Place) -> list[Part]:
        if place.symbol and place.aspect in ("whole", "signature"):
            return [self.part(place.aspect, place.symbol)]
        if place.aspect == "header" and self._is_branch(
            place.pieces[0].nodes[-1]
        ):  # a test means nothing alone
            place = unit(self.source, place.pieces[0].nodes, place.symbol)
        return [Part(self.source.span(one.start, one.end)) for one in (place, *self._conditions(place))]

    def _is_branch(self, node: Node) -> bool:
        row = self.source.language
        is_holder = node.type in row.blocks or node.type in row.lists
        if node.type in row.surroundings.compound and node.named_child_count == 1 and not is_holder:
            return self._is_branch(node.named_children[0])
        return node.type in row.surroundings.guards and (
            not is_holder or node.type in row.surroundings.alternatives
        )

    def _is_exit(self, node: Node) -> bool:
        row = self.source.language
        is_statement = node.child_count > 0 and node.type not in row.blocks
        return is_statement and starts_with(
            self.source, node, row.surroundings.returns, row.surroundings.raises
        )

    def _returns(self, node: Node) -> bool:
        return starts_with(self.source, node, self.source.language.surroundings.returns)

    def _holds(self, node: Node) -> bool:
        return self.start <= node.start_byte < self.end

    def _token(self, start: int, end: int) -> Node | None:
        node = self.source.root.named_descendant_for_byte_range(start, end)
        return node if node and not in_prose(self.source, start, end) else None

    @cached_property
    def _exits(self) -> list[Node]:
        roots = (one.declared.holder for one in self.owners if one.declared.kind == "function")
        return [node for root in roots for node in self._exits_in(root) if self._holds(node)]

    def _exits_in(self, root: Node) -> Iterator[Node]:
        def inside(node: Node) -> list[Node]:
            is_nested = node != root and self.source.language.scopes.get(node.type) == "function"
            return [] if is_nested else node.named_children

        return (node for node in descend(root, inside) if self._is_exit(node))

    def _conditions(self, place: Place) -> Iterator[Place]:
        """What decides whether it is reached: the branches around it, and for an exit the returns above."""
        source = self.source
        path = [node for node in source.path_to(place.start, place.end) if node.start_byte > self.start]
        is_exit = bool(path and self._is_exit(path[-1]))
        for node in path:
            if self._is_branch(node) and node.start_byte < place.start:
                yield from self._test_of(node, is_around=True)
            elif is_exit and node.type in source.language.blocks:
                above = (
                    one.pieces[0].nodes[-1] for one in units_in(source, node, None) if one.end <= place.start
                )
                for branch in (one for one in above if self._is_branch(one)):
                    if any(self._returns(one) for one in self._exits_in(branch)):
                        yield from self._test_of(branch, is_around=False)

    def _test_of(self, branch: Node, is_around: bool) -> Iterator[Place]:
        place = snap(self.source, *branch.byte_range)
        if place and (place.start, place.aspect) == (branch.start_byte, "span"):
            is_short = branch.end_point.row - branch.start_point.row < SHORT_BRANCH_LINES
            yield place if is_short and is_around else header(self.source, place) or place


@memoised
def excerpt_of(source: Source, span: Span) -> Excerpt:
    return Excerpt(source, span)


def near_matches(node: model.Node, recorded: str, text: Text) -> Iterator[Candidate]:
    """For a parameter that is gone, the function's others. For a statement, the definition that had it."""
    source = parsed(text)
    for symbol in lookup(source, node.symbol)[-1:] if source and node.symbol else ():
        assert source
        code = excerpt_of(source, source.span(symbol.start, symbol.end))
        if node.aspect == "parameter":
            for name, _, part in code.parameters:
                yield Candidate(similarity(node.parameter, name), *part)
        elif node.aspect in ("span", "header"):
            yield Candidate(similarity(recorded, text.slice(code.span)), *code.part("whole", symbol))
