"""Following one name from the top of a file, through imports and re-exports."""

from collections.abc import Callable, Iterable, Sequence

from . import EVERYTHING, Chain, Found, Import, Sources
from .modules import Modules, family

Member = Callable[[Found, str], list[Found]]
MAX_HOPS = 48  # in real code it is a handful


class Search:
    def __init__(self, sources: Sources, modules: Modules, member: Member, trail: set[str]) -> None:
        self.sources, self.modules, self.member, self.trail = sources, modules, member, trail
        self._answers: dict[tuple[str, Chain], list[Found]] = {}  # empty while open, which ends circles
        self._following: list[tuple[str, Import]] = []

    def from_file(self, path: str, chain: Chain) -> list[Found]:
        if found := self._within(self.modules.package(path), chain, path):
            return found
        # It may be a path written out in full, or a class of the same package.
        if family(path) == "rust" and chain[1:]:
            return self._abroad(path, Import(chain[0]), chain[1:], strictly=True)
        homes = self.modules.homes(path, "", chain) if family(path) == "java" else ()
        return next(filter(None, (self._within(*home) for home in homes)), [])

    def descend(self, owners: Iterable[Found], chain: Chain) -> list[Found]:
        """As far down the chain as there are definitions."""
        found = []
        for owner in owners:
            is_call = self.sources.outline(owner.path).symbols[owner.symbol][0] == "function"
            inner = self.member(owner, chain[0]) if chain and not is_call else []
            found += self.descend(inner, chain[1:]) if inner else [owner]
        return found

    def _within(self, files: Sequence[str], chain: Chain, importer: str = "") -> list[Found]:
        """At the top of a module. Go's imports serve only the file that has them."""
        path = importer or files[0]
        if not chain or (path, chain) in self._answers:
            return self._answers.get((path, chain), [])
        self._answers[path, chain] = []
        self.trail.add(path)
        found = [one for file in files for one in self._defined(file, chain)]
        imports = self.sources.outline(path).imports if importer or family(path) != "go" else {}
        targets = imports.get(chain[0], ())
        found += [one for target in targets for one in self._abroad(path, target, chain[1:])]
        found = [one for one in found if one.symbol] or found
        if importer and not found:
            found = [Found(path, chain[0], target) for target in targets]
        if not found and chain[0] == "super" and family(path) == "rust":
            found = self._abroad(path, Import("super"), chain[1:], strictly=True)
        for target in imports.get(EVERYTHING, ()):
            found = found or self._abroad(path, target, chain, strictly=True)
        self._answers[path, chain] = found = list(dict.fromkeys(found))
        return found

    def _defined(self, path: str, chain: Chain) -> list[Found]:
        members = self.sources.outline(path).members
        if found := [Found(path, symbol) for symbol in members.get("", {}).get(chain[0], ())]:
            return self.descend(found, chain[1:])
        # A type or object that is defined elsewhere can be given members here.
        extended = members.get(chain[0], {}).get(chain[1], ()) if chain[1:] and family(path) != "go" else ()
        return self.descend([Found(path, symbol) for symbol in extended], chain[2:])

    def _abroad(self, path: str, target: Import, chain: Chain, strictly: bool = False) -> list[Found]:
        """Unless `strictly`, the module's files stand in for a name that cannot be found in them."""
        # `use parse::parse` must not be followed again to find its own first name.
        is_circular = (path, target) in self._following and not target.module.startswith("mod ")
        if is_circular or len(self._following) >= MAX_HOPS:
            return []
        self._following.append((path, target))
        wanted = target.names + chain
        homes = [*self.modules.homes(path, target.module, wanted)] if target.module else [([path], wanted)]
        if family(path) == "rust" and target.module not in ("crate", "") and " " not in target.module:
            # A path may start at this module, and an inline module's `super` does.
            homes.append(([path], wanted if target.module == "super" else (target.module, *wanted)))
        found = next(filter(None, (self._within(*home) or self._default(*home) for home in homes)), [])
        self._following.pop()
        elsewhere = [files for files, _ in homes if files != [path]]
        return found or ([Found(file) for file in elsewhere[-1]] if elsewhere and not strictly else [])

    def _default(self, files: Sequence[str], chain: Chain) -> list[Found]:
        """`require` gives the default export, and a default import may be the whole module."""
        if family(files[0]) not in ("script", "json"):
            return []
        return self._within(files, chain[1:] if chain[:1] == ("default",) else ("default", *chain))
