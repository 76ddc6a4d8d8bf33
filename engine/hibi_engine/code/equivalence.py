"""Whether a place says what a selector recorded."""

from ..model import Node
from .parse import Source, memoised
from .places import Place, form_of, structure_of
from .renames import old_names


def implied_by(source: Source, place: Place) -> str:
    imply = source.language.implied
    return imply(place.pieces[0].nodes[-1]) if imply and place.aspect in ("whole", "span") else ""


@memoised
def _hash(source: Source, place: Place, hints: tuple[int, ...]) -> str:
    return form_of(source, place).semantic_hash(hints)


def hash_for(source: Source, place: Place, node: Node) -> str:
    """The place's hash, counting the hints that the selector counts and undoing renames of its locals."""
    if node.hints.variables and (aliases := old_names(source, place.symbol, node.hints.variables)):
        return form_of(source, place).semantic_hash(node.typed, aliases)
    return _hash(source, place, node.typed)


def matches(source: Source, place: Place, node: Node) -> bool:
    if len(place.pieces) > 1 and structure_of(source, place) != node.structural_hash:
        return False
    return hash_for(source, place, node) == node.semantic_hash and implied_by(source, place) == node.implied
