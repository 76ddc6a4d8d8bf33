"""Reading the recorded text again. Spliced in where the side is now, it has a context to parse in."""

from collections.abc import Iterator

from tree_sitter import Node

from ..model import Side, Span
from .duplicates import recorded
from .parse import Source
from .places import NAMED_ASPECTS, Place
from .snapping import snap
from .spans import contenders

_LONG_LIST = 64


def _surroundings(source: Source, start: int, end: int) -> tuple[str, str]:
    """The text before and after the bytes, without the statements beside each of their ancestors."""
    before, after = [], []
    left, right = 0, len(source.data)
    path = source.path_to(start, end)
    for parent, child in zip(path, [*path[1:], None], strict=True):
        is_long_list = parent.type in source.language.lists and parent.child_count > _LONG_LIST
        if (is_long_list or parent.type in source.language.blocks) and (siblings := _edges(parent)):
            inner = child.byte_range if child else (start, end)
            before.append(source.between(left, min(siblings[0], inner[0])))
            after.append(source.between(max(siblings[1], inner[1]), right))
            left, right = inner
    return "".join([*before, source.between(left, start)]), "".join(
        [source.between(end, right), *after[::-1]]
    )


def _edges(parent: Node) -> Span | None:
    last = parent.named_child(parent.named_child_count - 1) if parent.named_child_count else None
    first = last and parent.named_child(0)
    return (first.start_byte, last.end_byte) if first and last else None


def _old_indent(side: Side, before: str) -> str:
    """`before`, with its last line indented as the recorded text's first line was."""
    head, newline, indent = before.rpartition("\n")
    _, had_newline, old = recorded(side).prefix.rpartition("\n")
    known = had_newline or (side.position and side.position[0] == len(old))
    return head + newline + old if known and not indent.strip() and not old.strip() else before


def _contexts(side: Side, source: Source, place: Place) -> Iterator[tuple[str, str]]:
    before, after = _surroundings(source, place.start, place.end)
    yield _old_indent(side, before), after
    yield source.between(0, place.start), source.between(place.end, len(source.data))
    yield _old_indent(side, ""), "\n"


def recall(side: Side, source: Source, place: Place) -> tuple[Source, Place] | None:
    """The recorded text as a place of the same kind as `place`."""
    assert side.node
    exact = recorded(side).exact
    readings = []
    for before, after in _contexts(side, source, place):
        old = Source(source.language, before + exact + after)
        extent = old.byte_range((len(before), len(before) + len(exact)))
        if side.node.aspect in NAMED_ASPECTS:
            found = next(
                (p for p in contenders(old, side.node, recorded(side)) if (p.start, p.end) == extent), None
            )
        else:
            found = snap(old, *extent)
        if found and (found.start, found.end) == extent:
            readings.append((old, found))
            if not old.root.has_error:
                return old, found
    return readings[0] if readings else None
