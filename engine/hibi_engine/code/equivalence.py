"""Whether a place says what a selector recorded."""

from ..model import Node
from .places import Place, form_of, structure_of
from .renames import old_names
from .syntax import Source, memoised


def implied_by(source: Source, place: Place) -> str:
    imply = source.language.implied
    return imply(place.pieces[0].nodes[-1]) if imply and place.aspect in ("whole", "span") else ""


@memoised
def _hash(source: Source, place: Place, hints: tuple[int, ...]) -> str:
    return form_of(source, place).semantic_hash(hints)


def hash_for(source: Source, place: Place, node: Node) -> str:
    """The place's hash, counting the hints that the selector counts and undoing renames of its locals."""
    if node.variables and (aliases := old_names(source, place.symbol, node.variables)):
        return form_of(source, place).semantic_hash(node.hints, aliases)
    return _hash(source, place, node.hints)


def matches(source: Source, place: Place, node: Node) -> bool:
    if len(place.pieces) > 1 and structure_of(source, place) != node.structural_hash:
        return False
    return hash_for(source, place, node) == node.semantic_hash and implied_by(source, place) == node.implied
