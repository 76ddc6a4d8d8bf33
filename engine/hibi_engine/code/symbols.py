"""The definitions in a file. A scope is read only when something is looked for in it."""

from bisect import bisect_right
from typing import NamedTuple

from tree_sitter import Node

from ..languages.language import Declared, Language
from ..thresholds import MAX_SYMBOL_DEPTH
from .parse import Source, memoised


class Symbol(NamedTuple):
    path: str
    nodes: tuple[Node, ...]  # with its attributes, decorators and `export`
    declared: Declared
    start: int
    end: int

    @property
    def own(self) -> tuple[Node, ...]:
        """The nodes that it shares with no other definition."""
        return (self.declared.share.own,) if self.declared.share else self.nodes

    def __hash__(self) -> int:
        return self.start


@memoised
def members(source: Source, parent: Symbol | None) -> list[Symbol]:
    """What is defined directly in `parent`, or at the top of the file."""
    language = source.language
    scope = parent.declared.members if parent else source.root
    prefix = parent.path + "." if parent and parent.path else ""
    in_function = parent is not None and parent.declared.kind == "function"
    found = []
    stack = attached(language, scope)[::-1] if scope and prefix.count(".") < MAX_SYMBOL_DEPTH else []
    while stack:
        node, nodes = stack.pop()
        names = declarations(language, node)
        if not names and (node.type in language.transparent or node.is_error):
            stack += reversed(attached(language, node))
        for declared in names:
            if not (in_function and declared.kind == "variable"):
                own = (declared.share.own,) if declared.share else nodes
                found.append(
                    Symbol(prefix + declared.name, nodes, declared, own[0].start_byte, own[-1].end_byte)
                )
    return found


def attached(language: Language, parent: Node) -> list[tuple[Node, tuple[Node, ...]]]:
    """Each named child that is no comment: alone, and with the siblings that belong to it."""
    found: list[tuple[Node, tuple[Node, ...]]] = []
    pending: tuple[Node, ...] = ()
    for child in parent.named_children:
        kind = child.type
        if kind in language.leading:
            pending += (child,)
        elif kind in language.trailing and found:
            found[-1] = found[-1][0], (*found[-1][1], child)
        elif kind not in language.comments and kind not in language.fillers:
            found.append((child, (*pending, child)))
            pending = ()
    return [*found, (pending[-1], pending)] if pending else found


def declarations(language: Language, node: Node) -> list[Declared]:
    """The names that a statement defines."""
    while node.type in language.wrappers:
        inner = [
            c for c in node.named_children if c.type in language.declarers or c.type in language.wrappers
        ]
        if len(inner) != 1:
            break
        node = inner[0]
    declare = language.declarers.get(node.type)
    return [*declare(node)] if declare else []


@memoised
def _by_path(source: Source, parent: Symbol | None) -> dict[str, list[Symbol]]:
    index: dict[str, list[Symbol]] = {}
    for symbol in members(source, parent):
        index.setdefault(symbol.path, []).append(symbol)
    return index


def lookup(source: Source, path: str) -> list[Symbol]:
    """Every definition with that path, in source order."""
    found: list[Symbol] = []
    parents: list[Symbol | None] = [None]
    while parents:
        parent = parents.pop()
        index = _by_path(source, parent)
        found += (symbol for symbol in index.get(path, ()) if symbol.declared.kind)
        # A name can have dots of its own: a Go method, a TOML table.
        dot = len(parent.path) if parent else 0
        while (dot := path.find(".", dot + 1)) > 0:
            parents += index.get(path[:dot], ())
    return sorted(found, key=lambda symbol: symbol.start)


@memoised
def outline(source: Source, in_functions: bool) -> list[Symbol]:
    """Every definition, in source order."""
    found = []
    stack = members(source, None)[::-1]
    while stack:
        symbol = stack.pop()
        if symbol.declared.kind:
            found.append(symbol)
        if symbol.declared.members and (in_functions or symbol.declared.kind != "function"):
            stack += reversed(members(source, symbol))
    return found


def enclosing(source: Source, start: int, end: int) -> Symbol | None:
    """The innermost definition around the bytes."""
    innermost = parent = None
    while True:
        siblings = members(source, parent)
        index = bisect_right(siblings, start, key=lambda symbol: symbol.start) - 1
        if index < 0 or siblings[index].end < end:
            return innermost
        parent = siblings[index]
        if parent.declared.kind:
            innermost = parent
