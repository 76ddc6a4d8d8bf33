"""The few shapes that code has in every language, as far as declaring flags and settings goes.

A language turns one node at a time into a term. The parts of a term are nodes again, so only what is asked
for is read.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from .language import named, source_of


class String(NamedTuple):
    text: str
    is_whole: bool = True  # nothing is interpolated


class Name(NamedTuple):
    text: str
    owner: "Value | None" = None  # what stands before the dot


class Items(NamedTuple):
    """A list, or anything that only wraps its parts, as brackets and `&` do."""

    values: Sequence["Value"]


class Call(NamedTuple):
    """A call, a decorator, an annotation, or a record such as `Flag{Name: "x"}` or `{alias: "x"}`."""

    name: str  # empty for a record without a type
    lines: tuple[int, int]
    receiver: "Value | None" = None
    arguments: Sequence["Value"] = ()
    keywords: Sequence[tuple[str, "Value"]] = ()


class Declaration(NamedTuple):
    """A class, a function, or a variable: also a field, a parameter, and the target of an assignment."""

    kind: Literal["class", "function", "variable"]
    name: str
    line: int
    value: "Value | None" = None
    type: str = ""  # as written
    decorators: Sequence["Value"] = ()
    parameters: Sequence["Declaration"] = ()
    body: Sequence["Value"] = ()
    bases: Sequence["Value"] = ()
    owner: "Value | None" = None  # `a` in `a.b = c`


class Import(NamedTuple):
    name: str  # that it binds
    module: str  # with slashes
    member: str = ""  # empty if it binds the module itself


class Return(NamedTuple):
    value: "Value"


Term = String | Name | Items | Call | Declaration | Import | Return
Value = Node | Term
TermReader = Callable[[Node], Term]
TRUE = Name("true")


def line_of(node: Node) -> int:
    return node.start_point.row + 1


def lines_of(first: Node, last: Node) -> tuple[int, int]:
    return first.start_point.row + 1, last.end_point.row + 1


def text_of(node: Node | None) -> str:
    return source_of(node) if node else ""


def items(node: Node) -> Items:
    return Items(named(node))


def name(node: Node) -> Name:
    return Name(source_of(node))


def quoted(node: Node) -> String:
    return String(source_of(node)[1:-1])


def returned(node: Node) -> Return:
    return Return(Items(named(node)[:1]))


def callee(term: Term) -> tuple[str, "Value | None"]:
    """The name that is called, and its receiver. What has no name, as in `f()()`, is a receiver itself."""
    return (term.text, term.owner) if isinstance(term, Name) else ("()", term)
