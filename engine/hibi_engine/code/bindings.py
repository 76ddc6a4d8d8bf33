"""Which statements of a scope bind which names, by the rebinders of the language's row."""

import re
from bisect import bisect_left

from tree_sitter import Node

from ..languages.language import Language, named, source_of
from ..languages.marks import Effect, Rebinding
from .parse import Source, memoised
from .symbols import declarations


@memoised
def is_function(source: Source, node: Node) -> bool:
    return any(one.kind == "function" for one in declarations(source.language, node))


def is_wrapper(language: Language, node: Node) -> bool:
    """Whether the node is no more than the statement inside it, as an `export` is."""
    is_statement = node.type in language.surroundings.compound and node.named_child_count == 1
    return (is_statement or node.type in language.wrappers) and bool(named(node))


@memoised
def bound_by(source: Source, node: Node) -> list[Rebinding]:
    """The names that a statement, an entry or a definition gives a value."""
    language = source.language
    rebind = language.surroundings.rebinders.get(node.type)
    giving = (Effect.DECLARES, Effect.ASSIGNS, Effect.IMPORTS)
    if found := [one for one in (rebind(node) if rebind else ()) if not one.runs_last]:
        own = [one for one in found if one.node == node or not declarations(language, node)]
        return [
            one for one in own if one.path and one.effect in giving and one.node.end_byte == node.end_byte
        ]
    if node.type in language.wrappers:
        return []
    declared = (one for one in declarations(language, node) if one.kind)
    return [Rebinding(tuple(one.name.split(".")), Effect.DECLARES, node, one.value) for one in declared]


def holds_statements(language: Language, node: Node) -> bool:
    kind = node.type
    return kind in language.blocks or kind in language.wrappers or kind in language.surroundings.compound


@memoised
def rebindings_in(source: Source, scope: Node) -> dict[str, list[Rebinding]]:
    """By the first name of their paths, in order. What can bind any name, or runs last, is under ""."""
    language, index = source.language, dict[str, list[Rebinding]]()
    rebinders = language.surroundings.rebinders
    stack = scope.named_children[::-1]
    while stack:
        node = stack.pop()
        if rebind := rebinders.get(node.type):
            for one in rebind(node):
                index.setdefault(one.path[0] if one.path and not one.runs_last else "", []).append(one)
        if holds_statements(language, node):
            stack += node.named_children[::-1]
    return index


def builds_on_itself(binding: Rebinding) -> bool:
    """As `a = append(a, b)` does."""
    return bool(binding.path and binding.value and mentions(binding.value, binding.path[-1]))


def mentions(node: Node, name: str) -> bool:
    written = source_of(node)
    return name in written and name in re.findall(r"[\w-]+" if "-" in name else r"\w+", written)


def is_past_a_section(source: Source, parent: Node, node: Node, offset: int) -> bool:
    """Whether a section, such as a Docker stage, starts between the node and the byte."""
    starts = _section_starts(source, parent)
    return bisect_left(starts, node.end_byte) != bisect_left(starts, offset)


@memoised
def _section_starts(source: Source, parent: Node) -> list[int]:
    sections = source.language.surroundings.sections
    return [child.start_byte for child in parent.named_children if child.type in sections]
