"""What a span of code has that a sentence can name, and the least that has to be pinned for each."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from .. import model
from ..languages.language import descend, source_of
from ..model import Aspect, Candidate, Span
from ..text import Text
from ..values import COMMON_WORDS, bare, plain_number
from .parse import Source, memoised, parsed
from .places import Place, part_of, whole
from .snapping import in_prose, snap
from .spans import header, unit, units_in
from .symbol_spec import CONSTRUCTORS
from .symbols import Symbol, enclosing, lookup, members
from .text_search import similarity

SHORT_BRANCH_LINES = 4
_BRANCH = re.compile(r"(if|elif|else|unless|guard|except|catch|rescue|case|when)(_\w+)?|match_arm|\w+_case")
_EXIT = re.compile(r"(raise|throw|return)(_statement|_expression)?")
_NUMBER = re.compile(rb"(?<![\w.])\d[\d_.]*")
_COMPOUND = re.compile(r"\b[A-Z](?:[A-Za-z0-9]*[a-z][A-Z]|[A-Z0-9]*_)\w*")


class Fact(NamedTuple):
    span: Span
    symbol: str = ""  # as `--code-symbol` takes it; empty for a statement


class Parameter(NamedTuple):
    name: str
    is_option: bool  # it has a default
    fact: Fact


class Stretch:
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
        constructors = (one for one in inner if one.declared.name in (*CONSTRUCTORS, owner.declared.name))
        return [
            Parameter(name, bool(default), Fact(source.span(*node.byte_range), f"{symbol.path}({name})"))
            for symbol in (*self.owners, *constructors)
            for node, label, default in source.language.parameters(symbol.declared.holder)
            if self._holds(node) and (name := source_of(label)) not in ("self", "cls")
        ]

    @cached_property
    def compounds(self) -> list[str]:
        """Constants and types whose names have several words."""
        return sorted(set(_COMPOUND.findall(self.source.content, *self.span)))

    @property
    def returns(self) -> list[Node]:
        return [node for node in self._exits if node.type.startswith("return")]

    @property
    def raises(self) -> list[Node]:
        return [node for node in self._exits if not node.type.startswith("return")]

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

    def facts_at(self, node: Node) -> list[Fact]:
        source = self.source
        start, end = source.span(*node.byte_range)
        for one in self.parameters:
            if one.fact.span[0] <= start and end <= one.fact.span[1]:
                return [one.fact]
        place = snap(source, *node.byte_range)
        if not place:
            return [Fact(self.span)]  # what cannot be pinned must not be left out
        if place.symbol and place.aspect in ("whole", "signature"):
            is_name = place.symbol.declared.label == node
            return [self.part("whole" if is_name else place.aspect, place.symbol)]
        if place.aspect == "header" and _BRANCH.fullmatch(place.kind):  # a test means nothing alone
            place = unit(source, place.pieces[0].nodes, place.symbol)
        return [Fact(source.span(one.start, one.end)) for one in (place, *self._conditions(place))]

    def part(self, aspect: Aspect, symbol: Symbol | None = None) -> Fact:
        symbol = symbol or self.owner
        assert symbol
        place = part_of(self.source, symbol, aspect) or whole(self.source, symbol)
        name = symbol.path if aspect == "whole" else f"{symbol.path}#{aspect}"
        return Fact(self.source.span(place.start, place.end), name)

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

        return (node for node in descend(root, inside) if _EXIT.fullmatch(node.type))

    def _conditions(self, place: Place) -> Iterator[Place]:
        """What decides whether it is reached: the branches around it, and for an exit the returns above."""
        source = self.source
        path = [node for node in source.path_to(place.start, place.end) if node.start_byte > self.start]
        is_exit = bool(path and _EXIT.fullmatch(path[-1].type))
        for node in path:
            if _BRANCH.fullmatch(node.type) and node.start_byte < place.start:
                yield from self._test_of(node, is_around=True)
            elif is_exit and node.type in source.language.blocks:
                above = (
                    one.pieces[0].nodes[-1] for one in units_in(source, node, None) if one.end <= place.start
                )
                for branch in (one for one in above if _BRANCH.fullmatch(one.type)):
                    if any(one.type.startswith("return") for one in self._exits_in(branch)):
                        yield from self._test_of(branch, is_around=False)

    def _test_of(self, branch: Node, is_around: bool) -> Iterator[Place]:
        place = snap(self.source, *branch.byte_range)
        if place and (place.start, place.aspect) == (branch.start_byte, "span"):
            is_short = branch.end_point.row - branch.start_point.row < SHORT_BRANCH_LINES
            yield place if is_short and is_around else header(self.source, place) or place


@memoised
def stretch_of(source: Source, span: Span) -> Stretch:
    return Stretch(source, span)


def near_matches(node: model.Node, recorded: str, text: Text) -> Iterator[Candidate]:
    """For a parameter that is gone, the function's others. For a statement, the definition that had it."""
    source = parsed(text)
    for symbol in lookup(source, node.symbol)[-1:] if source and node.symbol else ():
        assert source
        code = stretch_of(source, source.span(symbol.start, symbol.end))
        if node.aspect == "parameter":
            for name, _, fact in code.parameters:
                yield Candidate(similarity(node.parameter, name), *fact)
        elif node.aspect in ("span", "header"):
            yield Candidate(similarity(recorded, text.slice(code.span)), *code.part("whole", symbol))
