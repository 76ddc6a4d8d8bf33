"""The places in a parsed file that a side can pin, and their normal forms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from ..languages.language import Language, Share, field
from ..model import Aspect
from ..text import digest
from .normal_form import Form, normalise
from .parse import Source, memoised
from .symbols import Symbol

NAMED_ASPECTS = ("whole", "signature", "parameter", "exists")
_HASH_MARKS = re.compile(r"^\s*#+", re.M)
_SLASH_MARKS = re.compile(r"^\s*(?:/\*+!?|//+!?|\*+(?!/))|\*+/$", re.M)
_DOCSTRING_MARKS = re.compile(r"""\A[rRuU]?["']+|["']+\Z""")


class Piece(NamedTuple):
    """Nodes that count, up to a byte."""

    nodes: tuple[Node, ...]
    end: int
    share: Share | None = None


class Place(NamedTuple):
    aspect: Aspect
    start: int  # in bytes
    end: int
    pieces: tuple[Piece, ...]
    kind: str
    symbol: Symbol | None  # that it is part of, or lies inside

    @property
    def has_error(self) -> bool:
        return any(node.has_error for piece in self.pieces for node in piece.nodes)

    def __hash__(self) -> int:
        return self.start ^ self.end << 24


@memoised
def _piece_form(source: Source, piece: Piece) -> Form:
    return normalise(source.language, *piece)


def form_of(source: Source, place: Place) -> Form:
    if place.aspect == "comment":
        return _prose_form(source, place)
    return _joined_form(source, place) if len(place.pieces) > 1 else _piece_form(source, place.pieces[0])


@memoised
def _joined_form(source: Source, place: Place) -> Form:
    form = Form(source.language)
    for piece in place.pieces:
        form.extend(_piece_form(source, piece))
    return form


def structure_of(source: Source, place: Place) -> str:
    """The structural hash. It is made piece by piece, so that overlapping runs share the work."""
    if place.aspect == "comment":
        return ""
    return digest(*(_piece_form(source, piece).structural_hash for piece in place.pieces))


def comment_words(comment: str) -> list[str]:
    from ..prose import words  # only a pinned comment needs the prose matcher

    marks = {"#": _HASH_MARKS, "/": _SLASH_MARKS}.get(comment[:1], _DOCSTRING_MARKS)
    # On one line, so that a sign which wrapping brings to the margin is not taken for a marker.
    return words(" ".join(marks.sub("", comment).split()))


@memoised
def _prose_form(source: Source, place: Place) -> Form:
    form = Form(source.language)
    form.tokens = comment_words(source.between(place.start, place.end))
    form.origins = [None] * len(form.tokens)
    return form


@memoised
def body_hash(source: Source, symbol: Symbol) -> str:
    name = symbol.declared.name.rpartition(".")[2]
    return digest(symbol.declared.kind, form_of(source, whole(source, symbol)).nameless_hash(name))


def trimmed(source: Source, end: int) -> int:
    end = min(end, len(source.data))
    while end and source.data[end - 1] in b" \t\n":
        end -= 1
    return end


def whole(source: Source, symbol: Symbol) -> Place:
    end = trimmed(source, symbol.end)
    piece = Piece(symbol.nodes, symbol.nodes[-1].end_byte, symbol.declared.share)
    return Place("whole", symbol.start, end, (piece,), symbol.nodes[-1].type, symbol)


def end_before(language: Language, node: Node) -> int:
    """Where the code before a node ends."""
    before = node.prev_sibling
    while before and before.type in language.comments:
        before = before.prev_sibling
    return before.end_byte if before else node.start_byte


def part_of(source: Source, symbol: Symbol, aspect: Aspect, parameter: str = "") -> Place | None:
    """None when the definition has no such parameter."""
    declared = symbol.declared
    if aspect == "exists":
        label = declared.label
        return Place(
            aspect, label.start_byte, label.end_byte, (Piece((label,), label.end_byte),), label.type, symbol
        )
    if aspect == "parameter":
        for node, label, default in source.language.parameters(declared.holder):
            if label.text == parameter.encode():
                nodes = (label, default) if default else (label,)
                piece = Piece(nodes, nodes[-1].end_byte)
                return Place(
                    aspect, node.start_byte, max(node.end_byte, piece.end), (piece,), node.type, symbol
                )
        return None
    place = whole(source, symbol)
    if aspect == "signature" and (
        body := field(declared.holder, "body") or declared.members or declared.value
    ):
        end = end_before(source.language, body)
        if end >= declared.label.end_byte:  # a C typedef has its name last
            return place._replace(aspect=aspect, end=end, pieces=(Piece(symbol.nodes, end, declared.share),))
    return place._replace(aspect=aspect)


def parts_of(source: Source, symbols: Sequence[Symbol], aspect: Aspect, parameter: str = "") -> list[Place]:
    places = [place for symbol in symbols if (place := part_of(source, symbol, aspect, parameter))]
    if aspect == "parameter" and len(places) > 1:  # overloads that agree on it state one fact
        places = sorted(
            {form_of(source, p).semantic_hash(): p for p in places[::-1]}.values(), key=lambda p: p.start
        )
    return places[:1] if aspect == "exists" else places


def joined(places: Sequence[Place]) -> Place:
    pieces = tuple(piece for place in places for piece in place.pieces)
    return places[0]._replace(end=places[-1].end, pieces=pieces)
