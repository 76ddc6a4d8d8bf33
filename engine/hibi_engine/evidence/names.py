"""From a name, as a definition writes it, to the definitions that it stands for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar, TypeVarTuple

from ..code.languages import family
from . import EVERYTHING, SELF, Chain, Found, Import, Sources
from .modules import Modules

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

TYPES = ("class", "type")
CONSTRUCTORS = ("__init__", "__post_init__", "constructor", "initialize", "init")
MAX_HOPS = 48  # through imports and base classes, which in real code is a handful
_NEEDS_SELF = ("python", "script", "rust", "go", "php")  # where a bare name is never a member's


class Names:
    def __init__(self, sources: Sources, modules: Modules) -> None:
        self.sources, self.modules = sources, modules
        self.trail: set[str] = set()  # the files that answers have depended on
        self.resolve = self.remembered(self._resolve)
        self._open: set[object] = set()  # the questions being answered, for imports that go in a circle
        self._vain: set[object] = set()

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
        return (
            "" if found.foreign else self.sources.outline(found.path).symbols.get(found.symbol, ("", ""))[0]
        )

    def scopes(self, path: str, symbol: str) -> Iterator[tuple[str, str]]:
        """The definition and all that it lies in, each with its kind. A type defined elsewhere has none."""
        symbols = self.sources.outline(path).symbols
        while symbol:
            kind, owner = symbols.get(symbol, ("", symbol.rpartition(".")[0]))
            yield symbol, kind
            symbol = owner

    def owners(self, path: str, symbol: str) -> list[Found]:
        """What `self` is an instance of there."""
        for scope, kind in self.scopes(path, symbol):
            if kind in TYPES or (kind == "variable" and scope != symbol):
                return [Found(path, scope)]
            if not kind:
                return [Found(path, scope), *self.resolve(path, "", (scope.rpartition(".")[2],))]
        return []

    def member(self, owner: Found, name: str) -> list[Found]:
        """Its own, or else one that it inherits."""
        self.trail.add(owner.path)
        own = [
            Found(path, symbol)
            for path in self.modules.package(owner.path)
            for symbol in self.sources.outline(path).members.get(owner.symbol, {}).get(name, ())
        ]
        if own or self.kind(owner) not in TYPES or not self._enter((owner, name)):
            return own
        scope = self.sources.outline(owner.path).symbols[owner.symbol][1]
        bases = self.sources.body(owner.path, owner.symbol).bases
        types = (t for base in bases for t in self._named(owner.path, scope, base) if self.kind(t) in TYPES)
        return self._leave((owner, name), [found for base in types for found in self.member(base, name)])

    def _resolve(self, path: str, symbol: str, chain: Chain) -> list[Found]:
        if chain[0] != SELF:
            return self._named(path, symbol, chain)
        owners = self.owners(path, symbol) if chain[1:] else []
        found = [one for owner in owners for one in self.member(owner, chain[1])]
        return self._descend(found, chain[2:])

    def _named(self, path: str, symbol: str, chain: Chain) -> list[Found]:
        scopes = [*self.scopes(path, symbol)]
        sees_members = family(path) not in _NEEDS_SELF or (
            family(path) == "python" and self._is_field(scopes)
        )
        for scope, kind in scopes:
            if (sees_members or kind in ("function", "module")) and (
                found := self.member(Found(path, scope), chain[0])
            ):
                return self._descend(found, chain[1:])
        return self._within(self.modules.package(path), chain, path) or self._unimported(path, chain)

    @staticmethod
    def _is_field(scopes: Sequence[tuple[str, str]]) -> bool:
        return bool(scopes) and scopes[0][1] == "variable"

    def _unimported(self, path: str, chain: Chain) -> list[Found]:
        """A path written out in full, or a class of the same package."""
        if family(path) == "rust" and chain[1:]:
            return self._abroad(path, Import(chain[0]), chain[1:], strictly=True)
        if family(path) == "java":
            homes = self.modules.homes(path, "", chain)
            return next(filter(None, (self._within(*home) for home in homes)), [])
        return []

    def _within(self, files: Sequence[str], chain: Chain, importer: str = "") -> list[Found]:
        """At the top of a module. Go's imports serve only the file that has them."""
        if not chain or not self._enter((files[0], chain)):
            return []
        found = [one for path in files for one in self._defined(path, chain)]
        self.trail.add(path := importer or files[0])
        imports = self.sources.outline(path).imports if importer or family(path) != "go" else {}
        for target in imports.get(chain[0], ()):
            found += self._abroad(path, target, chain[1:]) or [Found(path, chain[0], target)] * bool(importer)
        if not found and chain[0] == "super" and family(path) == "rust":
            found = self._abroad(path, Import("super"), chain[1:], strictly=True)
        for target in imports.get(EVERYTHING, ()):
            found = found or self._abroad(path, target, chain, strictly=True)
        return self._leave((files[0], chain), found)

    def _defined(self, path: str, chain: Chain) -> list[Found]:
        members = self.sources.outline(path).members
        if found := [Found(path, symbol) for symbol in members.get("", {}).get(chain[0], ())]:
            return self._descend(found, chain[1:])
        # A type or object that is defined elsewhere can be given members here.
        extended = members.get(chain[0], {}).get(chain[1], ()) if chain[1:] and family(path) != "go" else ()
        return self._descend([Found(path, symbol) for symbol in extended], chain[2:])

    def _abroad(self, path: str, target: Import, chain: Chain, strictly: bool = False) -> list[Found]:
        """Unless `strictly`, the module's files stand in for a name that cannot be found in them."""
        wanted = target.names + chain
        if not target.module:
            return self._within([path], wanted)
        homes = [*self.modules.homes(path, target.module, wanted)]
        if family(path) == "rust":  # `use a::b` may start at this module, and an inline module's `super` does
            homes.append(([path], wanted if target.module == "super" else (target.module, *wanted)))
        for files, rest in homes:
            if found := self._within(files, rest) or self._default(files, rest):
                return found
        elsewhere = [files for files, _ in homes if files != [path]]
        return [Found(file) for file in elsewhere[-1]] if elsewhere and not strictly else []

    def _default(self, files: Sequence[str], chain: Chain) -> list[Found]:
        """`require` gives the default export, and a default import may be the whole module."""
        if family(files[0]) not in ("script", "json"):
            return []
        if chain[:1] == ("default",):
            return self._within(files, chain[1:])
        return self._within(files, ("default", *chain))

    def _descend(self, owners: Iterable[Found], chain: Chain) -> list[Found]:
        """As far down the chain as there are definitions."""
        found = []
        for owner in owners:
            inner = self.member(owner, chain[0]) if chain and self.kind(owner) != "function" else []
            found += self._descend(inner, chain[1:]) if inner else [owner]
        return found

    def _enter(self, question: object) -> bool:
        if question in self._open or question in self._vain or len(self._open) >= MAX_HOPS:
            return False
        self._open.add(question)
        return True

    def _leave(self, question: object, found: list[Found]) -> list[Found]:
        self._open.remove(question)
        if not found and self._open:
            self._vain.add(question)
        elif not self._open:
            self._vain.clear()
        return list(dict.fromkeys(found))
