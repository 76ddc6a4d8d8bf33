"""What a row says of the surroundings of a span: what it belongs to, what guards it and what overrides it.

A row turns each such thing into a `Mark`. `code.surroundings` records the marks of a span, and compares them.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from tree_sitter import Node

Key = tuple[str | Node, ...]  # a node counts by its normal form


class Kind(Enum):
    """Whether a span has changed when it gains such a mark, or loses one. The values are stored."""

    OWNER = "o"  # either way: a key, a section, a call known by its first string
    NAME = "n"  # when lost: the name of a list item, one of the labels of a `case`
    LABEL = "l"  # when lost to a place that still has it: a title, or the best guess at a name
    CONDITION = "c"  # when gained, or when lost by anything but a definition: a `case`, an `#if`
    TEST = "i"  # the same, for one term of an `if`, which may be reworded
    SWITCH = "s"  # when gained: a build tag, a `return` above it
    OVERRIDE = "r"  # when gained: a later binding of its name
    TRAIT = "t"  # either way: part of its meaning that its normal form lacks, such as a directive
    KNOWN = "k"  # neither, but it stands for another: `if a: return` above it, for `if not a` around it
    ALIAS = "a"  # the same, and it is not recorded


class Mark(NamedTuple):
    kind: Kind
    keys: tuple[Key, ...]  # two marks are the same if they share one
    at: tuple[int, int] = (0, 0)  # the bytes that the note is about
    note: str = "now under `{code}`"  # `{code}` and `{line}` are those of `at`


class Step(NamedTuple):
    """From a node that is around a span to its child that has the span."""

    node: Node
    child: Node
    start: int  # of the span
    end: int
    is_in_block: bool  # a block of statements lies between the node and the span
    is_in_path: bool  # the node is at or above the span's definition, so the symbol has its name


class File(NamedTuple):
    path: str
    data: bytes
    root: Node


class Region(NamedTuple):
    """A mark for every span that starts in these bytes."""

    start: int
    end: int
    mark: Mark


class Effect(Enum):
    DECLARES = auto()  # makes a new thing of that name
    ASSIGNS = auto()
    ADDS = auto()
    IMPORTS = auto()
    DELETES = auto()


class Rebinding(NamedTuple):
    """What a statement or an entry does to a name."""

    path: tuple[str, ...]  # `a.b["c"]` is a, b and c; empty for any name
    effect: Effect
    node: Node
    value: Node | None = None
    runs_last: bool = False  # wherever it stands


Marker = Callable[[Step], Iterable[Mark]]
Rebinder = Callable[[Node], Iterable[Rebinding]]


class Surroundings(NamedTuple):
    """The part of a row that reads what is around a span. The mappings and sets are by node type."""

    owners: Mapping[str, Marker] = MappingProxyType({})
    guards: Mapping[str, Marker] = MappingProxyType({})
    regions: Callable[[File], Iterable[Region]] | None = None
    traits: Callable[[File], Iterable[tuple[int, Mark]]] | None = None  # for each span that has the byte

    # Patterns for the start of a statement that leaves its block.
    returns: str = ""
    raises: str = ""
    jumps: str = ""
    reachable: frozenset[str] = frozenset()  # after such a statement, with all that follows it: a label
    hoisted: frozenset[str] = frozenset()  # is defined even if it is not reached

    rebinders: Mapping[str, Rebinder] = MappingProxyType({})
    wildcard: bytes = b""  # in a statement that can bind a name without spelling it
    compound: frozenset[str] = frozenset()  # besides blocks: holds statements of the scope around it
    alternatives: frozenset[str] = frozenset()  # runs in place of its earlier siblings, as a `case` does
    sections: frozenset[str] = frozenset()  # ends the scope of the siblings above it
