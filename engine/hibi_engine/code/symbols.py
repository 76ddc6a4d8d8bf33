"""The definitions in a file. A scope is read only when something is looked for in it."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from .language import Declared, Language
from .syntax import Source, memoised


class Symbol(NamedTuple):
    path: str
    nodes: tuple[Node, ...]  # with its attributes, decorators and `export`
    declared: Declared

    @property
    def start(self) -> int:
        return self.nodes[0].start_byte

    @property
    def end(self) -> int:
        return self.nodes[-1].end_byte


@memoised
def members(source: Source, parent: Symbol | None) -> list[Symbol]:
    """What is defined directly in `parent`, or at the top of the file."""
    language = source.language
    scope = parent.declared.members if parent else source.root
    prefix = parent.path + "." if parent and parent.path else ""
    in_function = parent is not None and parent.declared.kind == "function"
    found = []
    stack = [attached(language, scope)] if scope else []
    while stack:
        for nodes in stack[-1]:
            node = nodes[-1]
            declarations = _declarations(language, node)
            if not declarations and (node.type in language.transparent or node.is_error):
                stack.append(attached(language, node))
                break
            for declared in declarations:
                if not (in_function and declared.kind == "variable"):
                    found.append(Symbol(prefix + declared.name, nodes, declared))
        else:
            stack.pop()
    return found


def attached(language: Language, parent: Node) -> Iterator[tuple[Node, ...]]:
    """Each named child that is no comment, after the attributes that belong to it."""
    pending: list[Node] = []
    for child in parent.named_children:
        kind = child.type
        if kind in language.leading:
            pending.append(child)
        elif kind not in language.comments:
            yield (*pending, child)
            pending = []
    if pending:
        yield tuple(pending)


def _declarations(language: Language, node: Node) -> list[Declared]:
    while node.type in language.wrappers:
        inner = [
            c for c in node.named_children if c.type in language.declarers or c.type in language.wrappers
        ]
        if len(inner) != 1:
            return []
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
