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
        named = [found for chain in body.uses for found in self.names.resolve(path, body.symbol, chain)]
        owners, itself = self.names.owners(path, body.symbol), Found(path, body.symbol)
        certain = [*named, *self._constructors(owners, body), *[itself] * body.has_locals]
        reached = dict.fromkeys(self._guesses(path, body, named, owners), True) | dict.fromkeys(
            certain, False
        )
        if not body.hash:  # a span, which is only part of its definition
            return reached
        nested = f"{body.symbol}." if self.names.kind(itself) == "function" else "\0"
        return {
            found: guess
            for found, guess in reached.items()
            if found != itself and not (found.path == path and found.symbol.startswith(nested))
        }

    def _guesses(self, path: str, body: Body, named: list[Found], owners: list[Found]) -> Iterator[Found]:
        """Hibi infers no types. `x.delay` is taken for the `delay` of the nearest named type with one."""

        def members(name: str, around: Iterable[Found]) -> list[Found]:
            bodies = ((f.path, self._body(f)) for f in around if f.symbol and not f.foreign)
            return [
                m for one in bodies for owner in self._types(*one) for m in self.names.member(owner, name)
            ]

        of_attributes = {name for chain in body.uses if chain[0] == SELF for name in chain[2:]}
        for name in body.members:
            own = [found for owner in self._types(path, body) for found in self.names.member(owner, name)]
            yield from (near := own or members(name, named))
            if name in of_attributes or not near:
                yield from members(name, owners)

    def _find_types(self, path: str, body: Body) -> list[Found]:
        resolve = self.names.resolve
        named = (
            found
            for chain in body.uses + body.hints
            if chain[0] != SELF
            for found in resolve(path, body.symbol, chain)
        )
        # `Policy.default()` names the type as well as its member.
        typed = (owner for found in named if not found.foreign for owner in self._as_type(found))
        return list(dict.fromkeys(typed))

    def _as_type(self, found: Found) -> list[Found]:
        if self.names.kind(found) == "function":
            return self.names.owners(found.path, found.symbol)
        return [found] if self.names.kind(found) in TYPES else []

    def _constructors(self, owners: list[Found], body: Body) -> Iterator[Found]:
        """An attribute is defined where it is given its value."""
        for owner in owners:
            attributes = self._attributes(owner, body)
            for name in (*CONSTRUCTORS, owner.symbol.rpartition(".")[2]) if attributes else ():
                for constructor in self.names.member(owner, name):
                    if attributes & self._attributes(owner, self._body(constructor)):
                        yield constructor

    def _attributes(self, owner: Found, body: Body) -> set[str]:
        found = set()
        for chain in body.uses:
            is_qualified = chain[0] == SELF and len(chain) > 1
            kinds = {self.names.kind(one) for one in self.names.member(owner, chain[is_qualified])}
            if kinds == {"variable"} or (is_qualified and not kinds):
                found.add(chain[is_qualified])
        return found
