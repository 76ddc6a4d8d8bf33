"""From the bytes that a user pointed at to the place that gives them meaning."""

from bisect import bisect_right

from tree_sitter import Node

from .places import Place, comments_in, header, is_prose, joined, part_of, unit, units_in, whole
from .symbols import enclosing
from .syntax import Source, memoised

_SEPARATORS = b" \t\n,;"


def snap(source: Source, start: int, end: int) -> Place | None:
    """None where the grammar could not read the code."""
    language = source.language
    start, end = _tight(source, start, end)
    path = source.path_to(start, end)
    for parent, node in zip(path, path[1:], strict=False):
        if is_prose(language, node, parent):
            return _comment(source, start, end)
    for depth in reversed(range(len(path))):
        node = path[depth]
        if node.is_error:
            return None
        units = _touched(source, node, start, end)
        inside = len(units) == 1 and units[0].start <= start and end <= units[0].end
        is_container = node.type in language.blocks or node.type in language.lists
        if units and (inside or (is_container and not _has_own_token(node, start, end))):
            return _settle(source, units, start, end)
        if depth == len(path) - 1 and (comment := _comment(source, start, end)):
            return comment
    return None


def _tight(source: Source, start: int, end: int) -> tuple[int, int]:
    chosen = source.data[start:end]
    if not chosen.strip(_SEPARATORS):
        return start, end
    return end - len(chosen.lstrip(_SEPARATORS)), start + len(chosen.rstrip(_SEPARATORS))


@memoised
def _units(source: Source, parent: Node) -> list[Place]:
    return units_in(source, parent, None)


def _touched(source: Source, parent: Node, start: int, end: int) -> list[Place]:
    units = _units(source, parent)
    first = bisect_right(units, start, key=lambda place: place.end)
    return units[first : bisect_right(units, end - 1, key=lambda place: place.start)]


def _has_own_token(container: Node, start: int, end: int) -> bool:
    """Whoever selects both brackets means the whole, with whatever is added to it later."""
    first = container.child(0)
    return not first.is_named and start <= first.start_byte and container.end_byte <= end


def _comment(source: Source, start: int, end: int) -> Place | None:
    blocks = [
        b for b in comments_in(source, enclosing(source, start, end)) if b.start < end and start < b.end
    ]
    covered = blocks and blocks[0].start <= start and end <= blocks[-1].end
    return blocks[0] if covered and len(blocks) == 1 else None


def _settle(source: Source, units: list[Place], start: int, end: int) -> Place:
    run = joined(units)
    symbol = enclosing(source, run.start, run.end)
    if len(units) > 1:
        return run._replace(symbol=symbol)
    if symbol and (definition := whole(source, symbol))[1:3] == run[1:3]:
        signature = part_of(source, symbol, "signature")
        is_compound = symbol.declared.kind in ("function", "class")
        return signature if signature and is_compound and end <= signature.end else definition
    place = unit(source, run.pieces[0][0], symbol)
    head = header(source, place)
    return head if head and end <= head.end else place
