"""The keys of a JSON, YAML or TOML text, each with the keys that lead to it."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from ...code.parse import Source
from ...languages.language import descend, named, source_of
from ...model import Span


class DataKey(NamedTuple):
    path: tuple[str, ...]  # lists on the way add nothing to it
    at: Span
    line: int


def data_keys(source: Source) -> Iterator[DataKey]:
    stack: list[tuple[Node, tuple[str, ...]]] = [(source.root, ())]
    while stack:
        node, path = stack.pop()
        declare = source.language.declarers.get(node.type)
        declared = next(iter(declare(node)), None) if declare else None
        for label in _labels(declared.label) if declared else ():
            name = source_of(label).strip("\"'")
            start = source.span(*label.byte_range)[0] + source_of(label).find(name)
            path = (*path, name)
            yield DataKey(path, (start, start + len(name)), label.start_point.row + 1)
        stack += [(child, path) for child in reversed(named(node)) if child.named_child_count]


def _labels(label: Node) -> list[Node]:
    """A dotted key is several."""
    parts = descend(label, lambda node: named(node) if node.type == "dotted_key" else ())
    return [part for part in parts if part.type != "dotted_key"]
