"""The definitions within a given number of steps of some code."""

from collections.abc import Callable, Iterable, Iterator

from ..text import digest
from . import SELF, Body, Found
from .names import CONSTRUCTORS, TYPES, Names

Reached = dict[Found, bool]  # for each, whether it is only a guess


class Reach:
    def __init__(self, names: Names) -> None:
        self.names, self.sources = names, names.sources
        self._used = names.remembered(self._find_used)
        self._types = names.remembered(self._find_types)

    def of(self, roots: Iterable[tuple[str, Body]], depth: int, wanted: Callable[[str], bool]) -> Reached:
        reached: Reached = {}
        frontier = [(path, body, False) for path, body in roots]
        for step in range(depth):
            fresh: Reached = {}
            for path, body, guessed in frontier:
                for found, guess in self._used(path, body).items():
                    guess = guess or guessed
                    if (found not in reached or reached[found] > guess) and wanted(found.path):
                        reached[found] = fresh[found] = guess
            deeper = (found for found in fresh if step + 1 < depth and found.symbol and not found.foreign)
            frontier = [(found.path, self._body(found), fresh[found]) for found in deeper]
        return reached

    def hash(self, found: Found) -> str:
        if found.foreign:
            return digest(found.foreign.module, *found.foreign.names)
        return self._body(found).hash

    def _body(self, found: Found) -> Body:
        self.names.trail.add(found.path)
        return self.sources.body(found.path, found.symbol)

    def _find_used(self, path: str, body: Body) -> Reached:
        names = self.names
        certain = [found for chain in body.uses for found in names.resolve(path, body.symbol, chain)]
        certain += self._constructors(path, body)
        if body.has_locals:
            certain.append(Found(path, body.symbol))
        # Hibi infers no types. `x.delay` may be the `delay` of any type that is named nearby.
        owners = names.owners(path, body.symbol)
        near = (found for found in (*certain, *owners) if found.symbol and not found.foreign)
        types = {*self._types(path, body), *(t for f in near for t in self._types(f.path, self._body(f)))}
        guessed = (found for owner in types for name in body.members for found in names.member(owner, name))
        reached = dict.fromkeys(guessed, True) | dict.fromkeys(certain, False)
        inner = (
            body.symbol + "." if body.hash and names.kind(Found(path, body.symbol)) == "function" else "\0"
        )
        return {
            found: guess
            for found, guess in reached.items()
            if found.path != path
            or not (found.symbol.startswith(inner) or (body.hash and found.symbol == body.symbol))
        }

    def _find_types(self, path: str, body: Body) -> list[Found]:
        names = self.names
        named = (
            found for chain in body.uses + body.hints for found in names.resolve(path, body.symbol, chain)
        )
        return [found for found in named if names.kind(found) in TYPES]

    def _constructors(self, path: str, body: Body) -> Iterator[Found]:
        """An attribute is defined where it is given its value."""
        names = self.names
        for owner in names.owners(path, body.symbol):
            mentioned = {chain[chain[0] == SELF] for chain in body.uses if chain != (SELF,)}
            fields = {
                n for n in mentioned if all(names.kind(f) == "variable" for f in names.member(owner, n))
            }
            for name in (*CONSTRUCTORS, owner.symbol.rpartition(".")[2]):
                for constructor in names.member(owner, name):
                    if any(
                        c[0] == SELF and fields.intersection(c[1:2]) for c in self._body(constructor).uses
                    ):
                        yield constructor
