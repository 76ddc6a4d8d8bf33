"""Reads a file's outline off its syntax tree. The definitions come from the language's row."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from ..code.parse import Source, parsed, version_of
from ..code.symbols import Symbol, members
from ..languages import family
from ..languages.language import field, named
from ..model import Span
from ..text import Text
from .convention import offered
from .outline import (
    FUNCTIONS,
    Chain,
    Definition,
    Import,
    Kind,
    Outline,
    Parameter,
    Passing,
    Reason,
    Shape,
    Value,
)
from .shapes import shape_of

_KINDS = {
    "function": Kind.FUNCTION,
    "class": Kind.CLASS,
    "type": Kind.CLASS,
    "module": Kind.MODULE,
    "variable": Kind.VARIABLE,
    "key": Kind.KEY,
}
_MAX_VALUE_BYTES = 240
_MAX_STRING_BYTES = 2_000
_MAX_ITEMS = 500
_MAX_LIST_DEPTH = 3
_WORD = re.compile(r"[\w$]+")


def read_outline(text: Text) -> Outline:
    source = parsed(text)
    if not source:
        return Outline(open=Reason.UNSUPPORTED)
    return reader_of(text.path)(source).read()


def reader_of(path: str) -> "type[Reader]":
    return offered(family(path), "index", "READER") or Reader


class _Body(NamedTuple):
    """The bytes in which a definition has its members."""

    start: int
    end: int
    definition: Definition
    outer: "_Body | None"


class Reader:
    """Reads one file. A language's `index.py` has a subclass, as `READER`, for what its row does not say."""

    lists = frozenset(("array", "array_literal", "flow_sequence", "block_sequence", "initializer_list"))
    # Nodes that stand for the value that is their first child.
    value_wrappers = frozenset(("parenthesized_expression", "block_node", "flow_node", "block_sequence_item"))
    # A function with none of these in its body defines nothing, and need not be walked. None is for any.
    defining_words: tuple[bytes, ...] | None = None
    interpolated: re.Pattern[str] | None = None  # finds the constants that a plain string can name

    def __init__(self, source: Source) -> None:
        self.source, self.language = source, source.language
        self.outline = Outline(version_of(source.language.name), has_errors=source.root.has_error)
        self._bodies: list[_Body] = []

    def read(self) -> Outline:
        stack: list[tuple[Symbol, str, _Body | None]]
        stack = [(symbol, "", None) for symbol in reversed(members(self.source, None))]
        while stack:
            symbol, scope, body = stack.pop()
            inside = symbol.declared.members
            if not symbol.declared.kind:  # it only lends its first name to its members
                scope = dotted(scope, symbol.declared.name.partition(".")[0])
                self.describe_extension(symbol, scope)
            elif self.is_import(symbol):
                continue
            else:
                parent = body.definition if body else None
                definition, scope = self._definition(symbol, scope, parent), symbol.path
                self.outline.definitions.append(definition)
                self.describe(definition, symbol, parent)
                if inside:
                    body = _Body(inside.start_byte, inside.end_byte, definition, body)
                    self._bodies.append(body)
            if inside and self._may_define(symbol, inside):
                stack += [(inner, scope, body) for inner in reversed(members(self.source, symbol))]
        self._bodies.sort(key=lambda body: body.start)
        self.finish()
        return self.outline

    # What a language overrides

    def describe(self, definition: Definition, symbol: Symbol, parent: Definition | None) -> None:
        """Fill in what the row does not give. `parent` is the definition around it, already described."""
        if definition.kind == Kind.FUNCTION:
            definition.parameters = tuple(
                self.parameter(label, Passing.EITHER, None, default)
                for _, label, default in self.language.parameters(symbol.declared.holder)
            )

    def describe_extension(self, symbol: Symbol, owner: str) -> None:
        """Note a block that gives members to a type without defining it."""

    def is_import(self, symbol: Symbol) -> bool:
        """Whether it only says where a definition is, as `const a = require("a")` does."""
        return False

    def finish(self) -> None:
        """Add the imports and exports, and whatever else is no part of one definition."""

    # What a language calls

    def text(self, node: Node | None) -> str:
        return self.source.between(node.start_byte, node.end_byte) if node else ""

    def names(self, node: Node | None) -> Chain:
        return tuple(_WORD.findall(self.text(node)))

    def span(self, node: Node) -> Span:
        return self.source.span(node.start_byte, node.end_byte)

    def parameter(
        self, label: Node, passing: Passing, type: Node | None = None, default: Node | None = None
    ) -> Parameter:
        is_optional = default is not None or passing in (Passing.MORE_POSITIONS, Passing.MORE_KEYWORDS)
        return Parameter(
            self.text(label), passing, line_of(label), self.text(type), self.value(default), is_optional
        )

    def value(self, node: Node | None, is_data: bool = False, depth: int = 0) -> Value | None:
        """In a data file, a bare word is a string."""
        while node and node.type in self.value_wrappers and (inner := named(node)):
            node = inner[0]
        if not node:
            return None
        start, end, items = node.start_byte, node.end_byte, self.list_items(node)
        text = self.source.between(start, min(end, start + _MAX_STRING_BYTES))
        shape = Shape.OTHER
        if items is not None:
            if depth < _MAX_LIST_DEPTH and len(items) <= _MAX_ITEMS:
                shape = Shape.LIST
        elif end - start <= _MAX_STRING_BYTES:
            shape = shape_of(node, text, is_data)
        if shape != Shape.STRING and end - start > _MAX_VALUE_BYTES:
            text = text[: _MAX_VALUE_BYTES // 4] + "…"
        values = (self.value(item, is_data, depth + 1) for item in items or () if shape == Shape.LIST)
        return Value(shape, text, line_of(node), tuple(filter(None, values)))

    def list_items(self, node: Node) -> list[Node] | None:
        """None for a node that is no list."""
        return named(node) if node.type in self.lists else None

    def type_parameters(self, listed: Node | None) -> tuple[str, ...]:
        labels = (field(one, "name") or next(iter(named(one)), one) for one in named(listed))
        return tuple(name for label in labels for name in self.names(label)[:1])

    def add_implicit(self, name: str, node: Node, owner: str, kind: Kind = Kind.VARIABLE) -> Definition:
        """Add a member that the row does not know as a definition."""
        definition = Definition(name, kind, dotted(owner, name), owner, line_of(node), self.span(node))
        definition.is_implicit = True
        self.outline.definitions.append(definition)
        return definition

    def add_import(self, node: Node, name: str, module: str, names: Iterable[str] = ()) -> None:
        scope = next((one.symbol for one in self.around(node)), "")
        self.outline.imports.append(Import(name, module, tuple(names), scope, line_of(node)))

    def around(self, node: Node) -> Iterator[Definition]:
        """The definitions that have the node in their bodies, the innermost first."""
        start = node.start_byte
        at = bisect_right(self._bodies, start, key=lambda body: body.start) - 1
        body = self._bodies[at] if at >= 0 else None
        while body:
            if body.start <= start < body.end:
                yield body.definition
            body = body.outer

    def nodes_at(self, *patterns: bytes) -> Iterator[list[Node]]:
        """For each match in the text, the nodes from the root down to it.

        It is far faster than a walk of the tree, if each pattern starts with plain letters.
        """
        spans = {match.span() for pattern in patterns for match in re.finditer(pattern, self.source.data)}
        for span in sorted(spans):
            yield self.source.path_to(*span)

    def comment_above(self, start: int) -> Span | None:
        """The comments that have lines to themselves, directly above a byte."""
        data, first, last = self.source.data, None, None
        while True:
            end = start
            while end and data[end - 1] in b" \t\n":
                end -= 1
            if not end or data.count(b"\n", end, start) > 1:
                break
            comment = self._comment_at(end)
            if not comment or (
                self._follows_code(comment) and not data.startswith(b"/**", comment.start_byte)
            ):
                break
            first, last = comment.start_byte, last or end
            if data.startswith(b"/*", first):
                break
            start = first
        return self.source.span(first, last) if first is not None and last else None

    def _may_define(self, symbol: Symbol, body: Node) -> bool:
        if symbol.declared.kind != "function" or self.defining_words is None:
            return True
        text = self.source.data[body.start_byte : body.end_byte]
        return any(word in text for word in self.defining_words)

    def _follows_code(self, comment: Node) -> bool:
        start = comment.start_byte
        return bool(self.source.data[max(start - comment.start_point[1], start - 200) : start].strip())

    def _comment_at(self, end: int) -> Node | None:
        node = self.source.root.descendant_for_byte_range(end - 1, end)
        if node and node.type in ("doc_comment", "*/", "/", "//"):  # some grammars give a comment parts
            node = node.parent
        return node if node and node.type in self.language.comments else None

    def _definition(self, symbol: Symbol, scope: str, parent: Definition | None) -> Definition:
        declared = symbol.declared
        kind = _KINDS[declared.kind]
        receiver, _, name = declared.name.rpartition(".")
        return Definition(
            name,
            kind,
            symbol.path,
            dotted(scope, receiver),
            line_of(declared.label),
            self.source.span(symbol.start, symbol.end),
            self.doc(symbol),
            is_local=parent is not None and (parent.is_local or parent.kind in FUNCTIONS),
            value=self.value(declared.value, kind == Kind.KEY),
        )

    def doc(self, symbol: Symbol) -> Span | None:
        return self.comment_above(symbol.nodes[0].start_byte)


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def dotted(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope and name else scope or name
