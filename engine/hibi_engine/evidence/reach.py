"""The definitions within a given number of steps of some code."""

from collections.abc import Callable, Iterable, Iterator

from ..index import CodeIndex
from ..index.outline import FUNCTIONS, TYPES, Kind
from ..text import digest
from . import CONSTRUCTORS, SELF, Body, Piece
from .uses import Uses

Reached = dict[Piece, bool]  # for each, whether it is only a guess


class Reach:
    def __init__(self, index: CodeIndex, body: Callable[[str, str], Body]) -> None:
        """`body` reads a definition, given its path and symbol; or a whole file, for an empty symbol."""
        self.uses, self._read = Uses(index), body
        self._used = self.uses.remembered(self._find_used)
        self._types = self.uses.remembered(self._find_types)

    def of(self, roots: Iterable[tuple[str, Body]], depth: int, wanted: Callable[[str], bool]) -> Reached:
        reached: Reached = {}
        frontier = [(path, body, False) for path, body in roots]
        for step in range(depth):
            fresh: Reached = {}
            for path, body, guessed in frontier:
                for piece, guess in self._used(path, body).items():
                    guess = guess or guessed
                    if (piece not in reached or reached[piece] > guess) and wanted(piece.path):
                        reached[piece] = fresh[piece] = guess
            deeper = (piece for piece in fresh if step + 1 < depth and piece.symbol and not piece.foreign)
            frontier = [(piece.path, self._body(piece), fresh[piece]) for piece in deeper]
        return reached

    def hash(self, piece: Piece) -> str:
        if piece.foreign:
            return digest(*piece.foreign)
        return self._body(piece).hash

    def _body(self, piece: Piece) -> Body:
        self.uses.files.trail.add(piece.path)
        return self._read(piece.path, piece.symbol)

    def _find_used(self, path: str, body: Body) -> Reached:
        named = [piece for chain in body.uses for piece in self.uses.resolve(path, body.symbol, chain)]
        owners, itself = self.uses.owners(path, body.symbol), Piece(path, body.symbol)
        certain = [*named, *self._constructors(owners, body), *([itself] if body.has_locals else [])]
        reached = dict.fromkeys(self._guesses(path, body, named, owners), True) | dict.fromkeys(
            certain, False
        )
        if not body.hash:  # a span, which is only part of its definition
            return reached
        nested = f"{body.symbol}." if self.uses.kind(itself) in FUNCTIONS else "\0"
        return {
            piece: guess
            for piece, guess in reached.items()
            if piece != itself and not (piece.path == path and piece.symbol.startswith(nested))
        }

    def _guesses(self, path: str, body: Body, named: list[Piece], owners: list[Piece]) -> Iterator[Piece]:
        """Hibi infers no types. `x.delay` is taken for the `delay` of the nearest named type with one."""

        def members(name: str, around: Iterable[Piece]) -> list[Piece]:
            bodies = ((f.path, self._body(f)) for f in around if f.symbol and not f.foreign)
            return [m for one in bodies for owner in self._types(*one) for m in self.uses.member(owner, name)]

        of_attributes = {name for chain in body.uses if chain[0] == SELF for name in chain[2:]}
        for name in body.members:
            own = [piece for owner in self._types(path, body) for piece in self.uses.member(owner, name)]
            yield from (near := own or members(name, named))
            if name in of_attributes or not near:
                yield from members(name, owners)

    def _find_types(self, path: str, body: Body) -> list[Piece]:
        resolve = self.uses.resolve
        named = (
            piece
            for chain in body.uses + body.hints
            if chain[0] != SELF
            for piece in resolve(path, body.symbol, chain)
        )
        # `Policy.default()` names the type as well as its member.
        typed = (owner for piece in named if not piece.foreign for owner in self._as_type(piece))
        return list(dict.fromkeys(typed))

    def _as_type(self, piece: Piece) -> list[Piece]:
        if self.uses.kind(piece) in FUNCTIONS:
            return self.uses.owners(piece.path, piece.symbol)
        return [piece] if self.uses.kind(piece) in TYPES else []

    def _constructors(self, owners: list[Piece], body: Body) -> Iterator[Piece]:
        """An attribute is defined where it is given its value."""
        for owner in owners:
            attributes = self._attributes(owner, body)
            for name in (*CONSTRUCTORS, owner.symbol.rpartition(".")[2]) if attributes else ():
                for constructor in self.uses.member(owner, name):
                    if attributes & self._attributes(owner, self._body(constructor)):
                        yield constructor

    def _attributes(self, owner: Piece, body: Body) -> set[str]:
        names = set()
        for chain in body.uses:
            is_qualified = chain[0] == SELF and len(chain) > 1
            name = chain[1] if is_qualified else chain[0]
            kinds = {self.uses.kind(one) for one in self.uses.member(owner, name)}
            if kinds <= {Kind.VARIABLE, Kind.ENUM_MEMBER} and (kinds or is_qualified):
                names.add(name)
        return names
