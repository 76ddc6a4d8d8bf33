"""From a name, as a definition writes it, to the definitions that it stands for."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar, TypeVarTuple

from . import SELF, Chain, Found, Sources
from .modules import Modules, family
from .search import Member, Search

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

TYPES = ("class", "type")
CONSTRUCTORS = ("__init__", "__post_init__", "constructor", "initialize", "init")
_NEEDS_SELF = ("python", "script", "rust", "go", "php")  # where a bare name is never a member's


class Names:
    def __init__(self, sources: Sources, modules: Modules) -> None:
        self.sources, self.modules = sources, modules
        self.trail: set[str] = set()  # the files that answers have depended on
        self.resolve = self.remembered(self._resolve)
        self.member = self.remembered(self._member)
        self._bases = self.remembered(self._find_bases)

    def remembered(self, answer: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
        """Cached, yet leaving its trail each time."""

        @cache
        def traced(question: tuple[*Arguments]) -> tuple[T, set[str]]:
            outer, self.trail = self.trail, set()
            try:
                return answer(*question), self.trail
            finally:
                self.trail = outer

        def ask(*question: *Arguments) -> T:
            result, trail = traced(question)
            self.trail |= trail
            return result

        return ask

    def kind(self, found: Found) -> str:
        symbols = {} if found.foreign else self.sources.outline(found.path).symbols
        return symbols.get(found.symbol, ("", ""))[0]

    def owners(self, path: str, symbol: str) -> list[Found]:
        """What `self` is an instance of there."""
        for scope, kind in self._scopes(path, symbol):
            if kind in TYPES or (kind == "variable" and scope != symbol):
                return [Found(path, scope)]
            if not kind:
                return [Found(path, scope), *self.resolve(path, "", (scope.rpartition(".")[2],))]
        return []

    def _own_member(self, owner: Found, name: str) -> list[Found]:
        self.trail.add(owner.path)
        return [
            Found(path, symbol)
            for path in self.modules.package(owner.path)
            for symbol in self.sources.outline(path).members.get(owner.symbol, {}).get(name, ())
        ]

    def _member(self, owner: Found, name: str) -> list[Found]:
        """Its own, or else the nearest that it inherits."""
        generation, seen = [owner], {owner}
        while generation:
            if found := [one for holder in generation for one in self._own_member(holder, name)]:
                return found
            generation = [
                *{base: None for one in generation for base in self._bases(one) if base not in seen}
            ]
            seen.update(generation)
        return []

    def _find_bases(self, owner: Found) -> list[Found]:
        if self.kind(owner) not in TYPES:
            return []
        scope = self.sources.outline(owner.path).symbols[owner.symbol][1]
        chains = self.sources.body(owner.path, owner.symbol).bases
        named = (one for c in chains for one in self._named(owner.path, scope, c, self._own_member))
        return [found for found in named if self.kind(found) in TYPES]

    def _resolve(self, path: str, symbol: str, chain: Chain) -> list[Found]:
        if chain[0] != SELF:
            return self._named(path, symbol, chain, self.member)
        owners = self.owners(path, symbol) if chain[1:] else []
        found = [one for owner in owners for one in self.member(owner, chain[1])]
        return self._search(self.member).descend(found, chain[2:])

    def _named(self, path: str, symbol: str, chain: Chain, member: Member) -> list[Found]:
        scopes, search = [*self._scopes(path, symbol)], self._search(member)
        is_class_attribute = family(path) == "python" and [kind for _, kind in scopes[:1]] == ["variable"]
        for scope, kind in scopes:
            in_sight = kind in ("function", "module") or is_class_attribute or family(path) not in _NEEDS_SELF
            if in_sight and (found := member(Found(path, scope), chain[0])):
                return search.descend(found, chain[1:])
        return search.from_file(path, chain)

    def _search(self, member: Member) -> Search:
        return Search(self.sources, self.modules, member, self.trail)

    def _scopes(self, path: str, symbol: str) -> Iterator[tuple[str, str]]:
        """The definition and all that it lies in, each with its kind. A type defined elsewhere has none."""
        symbols = self.sources.outline(path).symbols
        while symbol:
            kind, owner = symbols.get(symbol, ("", symbol.rpartition(".")[0]))
            yield symbol, kind
            symbol = owner
