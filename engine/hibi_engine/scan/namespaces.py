"""The types and modules of one version of the code, and their members."""

from collections.abc import Iterator
from typing import Protocol

from ..code import family
from .files import SourceFile
from .foreign import INERT_BASES, LIBRARIES, is_built_in
from .mentions import RESULT
from .things import OWNER_KINDS, Thing

Parts = tuple[str, ...]
_CONSTRUCTORS = ("__init__", "__new__", "constructor", "new")
_MAX_ANCESTORS = 16


class Files(Protocol):
    packages: frozenset[str]  # the names under which the repository is imported or run

    def holding(self, *words: str) -> list[SourceFile]:
        """The files that may have all the words."""

    def under(self, name: str) -> list[SourceFile]:
        """The source files with that name in their module path."""

    def has_path(self, path: str) -> bool: ...


class Namespaces:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._types: dict[str, list[Thing]] = {}

    def sources(self, *words: str) -> Iterator[SourceFile]:
        return (file for file in self.files.holding(*words) if file.role in ("code", "data"))

    def named(self, name: str, *near: str) -> list[Thing]:
        """`near` are words that the file has too."""
        return [thing for file in self.sources(name, *near) for thing in file.named(name)]

    def is_ours(self, name: str) -> bool:
        if name in self.files.packages:
            return True
        return name not in LIBRARIES and bool(self.files.under(name) or self.types((name,)))

    def types(self, parts: Parts) -> list[Thing]:
        name = parts[-1]
        if name not in self._types:
            self._types[name] = [one for file in self.sources(name) for one in file.types(name)]
        if len(parts) == 1 or not self._types[name]:
            return [one for one in self._types[name] if not is_built_in(name, one.file)]
        return [one for one in self.inside(parts[:-1], name) if one.kind in OWNER_KINDS]

    def owners(self, parts: Parts) -> list[Thing]:
        """The type, or the one that the function is declared to return."""
        if parts[-1] != RESULT:
            return self.types(parts)
        made = self.inside(parts[:-2], parts[-2]) if len(parts) > 2 else self.named(parts[0])
        made = [one for one in made if not one.parameter and (len(parts) > 2 or not one.owner)]
        if types := [one for one in made if one.kind in OWNER_KINDS]:
            return types
        returned = {one.owner.rpartition(".")[2] if one.returns == "Self" else one.returns for one in made}
        return self.types(tuple(returned)) if len(returned) == 1 and all(returned) else []

    def modules(self, parts: Parts) -> list[SourceFile]:
        if not self.is_ours(parts[0]):
            return []
        for path in (parts, parts[1:]) if parts[0] in self.files.packages else (parts,):
            files = self.files.under(path[-1]) if path else []
            files = [file for file in files if path == parts or file.language != "python"]
            # A script's file gives its name to no object.
            files = [
                file for file in files if family(file.path) != "script" or parts[0] in self.files.packages
            ]
            if found := [file for file in files if file.module[-len(path) :] == path]:
                # `import acme` is the package, though it may have an `acme/bin/acme.py`.
                return [file for file in found if file.language == "python" and file.module == parts] or found
        return []

    def inside(self, parts: Parts, name: str) -> list[Thing]:
        """A type's member, or what a module defines, exports or contains."""
        if not self.is_ours(parts[0]) and parts[1:2] != (RESULT,):
            return []
        if owners := self.owners(parts):
            return self.members(owners, name)
        modules = self.modules(parts)
        if own := [one for file in modules for one in file.named(name) if not one.owner]:
            return own
        # Python names what a package exports. Elsewhere anything in it may be meant.
        is_package = len(parts) == 1 and parts[0] in self.files.packages
        is_listed = any(file.imports(name) or file.exports_anything for file in modules)
        is_python = any(file.language == "python" for file in modules)
        found = (
            (one for one in self.named(name) if not one.owner and one.kind != "key")
            if is_package or is_listed
            else ()
        )
        exported = [one for one in found if is_listed or not (is_python and one.file.endswith(".py"))]
        inner = self.modules((*parts, name))[:1]
        if is_python and inner:  # only what comes from that module hides it
            exported = [one for one in exported if one.file == inner[0].path]
        return exported or [Thing(file.path, ".".join((*parts, name)), "module") for file in inner]

    def ancestry(self, owners: list[Thing]) -> tuple[list[Thing], bool]:
        """The types and their ancestors, and whether those are all known."""
        found, closed = list(owners), True
        for owner in found:
            for base in owner.bases if len(found) < _MAX_ANCESTORS else ():
                *path, name = base.split(".")
                ours = self.types((name,)) if not path or self.is_ours(path[0]) else []
                ours = [one for one in ours if one != owner]
                closed = closed and (bool(ours) or name in INERT_BASES)
                found += [one for one in ours if one not in found]
        return found, closed and len(found) < _MAX_ANCESTORS

    def members(self, owners: list[Thing], name: str) -> list[Thing]:
        """Their own, or else those of the nearest ancestor that has any."""
        if found := [thing for owner in owners for thing in self._own(owner, name)]:
            return list(dict.fromkeys(found))
        inherited = (self._own(one, name) for one in self.ancestry(owners)[0] if one.name != name)
        return next(filter(None, inherited), [])

    def constructors(self, owner: Thing) -> list[Thing]:
        """A type that has none takes its fields."""
        for name in (*_CONSTRUCTORS, owner.name):
            if found := self.members([owner], name):
                return found
        ancestors, closed = self.ancestry([owner])
        fields = (
            one
            for each in ancestors
            for file in self.sources(each.name)
            for one in (file.things if file.path == each.file else ())
            if one.owner == each.symbol and one.kind == "variable"
        )
        return [owner._replace(parameters=tuple(fields), is_open=not closed)]

    def _own(self, owner: Thing, name: str) -> list[Thing]:
        """Go has a type's methods anywhere in its folder, and Rust anywhere, also under a trait's name."""
        is_rust = owner.file.endswith(".rs")
        reach = owner.file[: owner.file.rfind("/") + 1] if owner.file.endswith(".go") else owner.file
        files = (file for file in self.sources(name, owner.name) if is_rust or file.path.startswith(reach))
        return [
            thing
            for file in files
            for thing in file.named(name)
            if not thing.parameter
            and (thing.owner == owner.symbol or (is_rust and owner.name in thing.owner.split(".")[-2:]))
        ]
