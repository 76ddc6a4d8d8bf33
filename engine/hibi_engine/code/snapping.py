"""From the bytes that a user pointed at to the place that gives them meaning."""

from bisect import bisect_right
from itertools import pairwise

from tree_sitter import Node

from .parse import Source
from .places import Place, joined, part_of, whole
from .spans import comments_in, header, is_prose, units_in
from .symbols import Symbol, enclosing

_SEPARATORS = b" \t\n,;"


def snap(source: Source, start: int, end: int) -> Place | None:
    """None where the grammar could not read the code."""
    language = source.language
    start, end = _tight(source, start, end)
    if in_prose(source, start, start + 1) and (comment := _comment(source, start, end)):
        return comment
    for node in reversed(source.path_to(start, end)):
        if node.is_error:
            symbol = enclosing(source, start, end)
            sound = symbol and not symbol.nodes[-1].has_error and symbol.start >= node.start_byte
            return whole(source, symbol) if symbol and sound else None
        every = units_in(source, node, None)
        first = bisect_right(every, start, key=lambda place: place.end)
        units = every[first : bisect_right(every, end - 1, key=lambda place: place.start)]
        inside = len(units) == 1 and units[0].start <= start and end <= units[0].end
        is_container = node.type in language.blocks or node.type in language.lists
        if inside or (units and is_container and not _opens(node, start)):
            return _settle(source, units, start, end)
    return None


def in_prose(source: Source, start: int, end: int) -> bool:
    return any(
        is_prose(source.language, node, parent) for parent, node in pairwise(source.path_to(start, end))
    )


def _tight(source: Source, start: int, end: int) -> tuple[int, int]:
    chosen = source.data[start:end]
    if not chosen.strip(_SEPARATORS):
        return start, end
    return end - len(chosen.lstrip(_SEPARATORS)), start + len(chosen.rstrip(_SEPARATORS))


def _opens(container: Node, start: int) -> bool:
    """Whoever selects the opening bracket means the whole, with whatever is added to it later."""
    first = container.children[0]
    return not first.is_named and start <= first.start_byte


def _comment(source: Source, start: int, end: int) -> Place | None:
    blocks = comments_in(source, enclosing(source, start, end))
    return next((block for block in blocks if block.start <= start and end <= block.end), None)


def _settle(source: Source, units: list[Place], start: int, end: int) -> Place:
    run = joined(units)
    if len(units) == 1 and (symbol := _defined_by(source, run, start, end)):
        definition, signature = whole(source, symbol), part_of(source, symbol, "signature")
        is_compound = symbol.declared.kind in ("function", "class", "type")
        is_heading = is_compound and signature and end <= signature.end < definition.end
        return signature if signature and is_heading else definition
    place = run._replace(symbol=enclosing(source, run.start, run.end))
    head = header(source, place) if len(units) == 1 else None
    return head if head and end <= head.end else place


def _defined_by(source: Source, unit: Place, start: int, end: int) -> Symbol | None:
    nodes = unit.pieces[0].nodes
    for symbol in (
        enclosing(source, max(start, unit.start), min(end, unit.end)),
        enclosing(source, unit.start, unit.end),
    ):
        if symbol and (symbol.nodes == nodes or symbol.declared.holder == nodes[-1]):
            return symbol
    return None
