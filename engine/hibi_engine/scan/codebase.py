"""One version of a repository's code: what a reading means there, and whether it is surely gone."""

import re
from collections.abc import Iterator
from typing import Protocol

from .foreign import INERT_BASES, LIBRARIES, WELL_KNOWN
from .mentions import Reading, is_distinct
from .things import OWNER_KINDS, SourceFile, Thing

_CONSTRUCTORS = ("__init__", "__new__", "constructor", "new")
_DYNAMIC = ("__getattr__", "__getattribute__", "Deref")
_MAX_ANCESTORS = 16


class Files(Protocol):
    packages: frozenset[str]  # the names under which the repository is imported or run

    def holding(self, *words: str) -> list[SourceFile]:
        """The files that may have all the words."""

    def under(self, name: str) -> list[SourceFile]:
        """The source files with that name in their module path."""

    def has_path(self, path: str) -> bool: ...


class Codebase:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._found: dict[Reading, list[Thing]] = {}
        self._types: dict[str, list[Thing]] = {}

    def find(self, reading: Reading) -> list[Thing]:
        if reading not in self._found:
            self._found[reading] = self._find(reading)
        return self._found[reading]

    def lacks(self, reading: Reading) -> bool:
        """Not merely that nothing is found: nothing here could provide it."""
        name = reading.parameter if reading.kind == "parameter" else reading.parts[-1]
        if reading.kind == "path":
            return not self.files.has_path(name)
        if reading.kind in ("flag", "key"):
            return all(map(self._has_vanished, _spellings(name.removeprefix("--").removeprefix("no-"))))
        if self._has_vanished(name):
            return not self.files.under(name) and not self._is_composed(name)
        if not reading.firm or self.find(reading):
            return False
        if reading.kind == "parameter":
            callees = self._callees(reading.parts)
            return bool(callees) and not any(callee.is_open for callee in callees)
        return len(reading.parts) > 1 and self._owner_lacks(reading.parts[:-1], name)

    def _find(self, reading: Reading) -> list[Thing]:
        parts, name = reading.parts, reading.parts[-1]
        match reading.kind:
            case "path":
                return [Thing(name, name, "path")] if self.files.has_path(name) else []
            case "flag":
                return self._flag(name, reading.parameter)
            case "key":
                return self._key(name)
            case "parameter":
                return self._parameter(parts, reading.parameter)
            case "member":
                members = [one for one in self._named(name) if one.owner and not one.parameter]
                return [one for one in members if len(parts) == 1 or self._may_lead_to(parts[:-1], one)]
        if len(parts) > 1:
            return self._qualified(parts[:-1], name)
        if name in WELL_KNOWN or name in self.files.packages:
            return []
        found = [one for one in self._named(name) if one.kind != "key"]
        return [one for one in found if not one.parameter] or found or self._key(name)

    def _sources(self, *words: str) -> Iterator[SourceFile]:
        return (file for file in self.files.holding(*words) if file.role in ("code", "data"))

    def _named(self, name: str, *near: str) -> list[Thing]:
        return [thing for file in self._sources(name, *near) for thing in file.named(name)]

    def _has_vanished(self, word: str) -> bool:
        files = sorted(self.files.holding(word), key=lambda file: file.role == "aside")
        return not any(file.named(word) if file.role == "aside" else file.uses(word) for file in files)

    def _is_composed(self, name: str) -> bool:
        """`APP_PORT`, where the code puts `APP_` before the name of a field."""
        prefix, _, rest = name.partition("_")
        prefixes = (prefix, prefix + "_", prefix.lower())
        return (
            name.isupper()
            and any(file.strings(one) for one in prefixes if rest for file in self._sources(one, "prefix"))
            and not self._has_vanished(rest.lower())
        )

    def types(self, name: str) -> list[Thing]:
        if name not in self._types:
            declares = re.compile(
                rf"(?:class|struct|enum|trait|interface|record|type) +{name}\b|\t{name} +struct"
            )
            files = (file for file in self._sources(name) if declares.search(file.load().content))
            self._types[name] = [one for file in files for one in file.named(name) if one.kind in OWNER_KINDS]
        return self._types[name]

    def _owners(self, parts: tuple[str, ...]) -> list[Thing]:
        """The types that a qualifier names."""
        if parts[-1] in WELL_KNOWN and len(parts) == 1:
            return []
        found = self.types(parts[-1]) if parts[-1].isidentifier() else []
        return found if not found or len(parts) == 1 else self.find(Reading("name", parts))

    def _ancestry(self, owners: list[Thing]) -> tuple[list[Thing], bool]:
        """The types and their ancestors, and whether those are all known."""
        found, closed = list(owners), True
        for owner in found:
            for base in owner.bases if len(found) < _MAX_ANCESTORS else ():
                *path, name = base.split(".")
                ours = self._owners((name,)) if not path or self._is_ours(path[0]) else []
                ours = [one for one in ours if one != owner]
                closed = closed and (bool(ours) or name in INERT_BASES)
                found += [one for one in ours if one not in found]
        return found, closed and len(found) < _MAX_ANCESTORS

    def _members(self, owners: list[Thing], name: str) -> list[Thing]:
        for generation in [owners, *([one] for one in self._ancestry(owners)[0][len(owners) :])]:
            found = [
                thing
                for owner in generation
                for thing in self._named(name, owner.name)
                if not thing.parameter
                and thing.owner.startswith(owner.symbol)
                and thing.owner[len(owner.symbol) :][:1] in ("", "." * thing.file.endswith(".rs"))
                and (thing.file == owner.file or thing.file.endswith((".go", ".rs")))
            ]
            if found:
                return list(dict.fromkeys(found))
        return []

    def _is_ours(self, name: str) -> bool:
        if name in self.files.packages:
            return True
        return name not in LIBRARIES and bool(self.files.under(name) or self._owners((name,)))

    def _modules(self, parts: tuple[str, ...]) -> list[SourceFile]:
        if not self._is_ours(parts[0]):
            return []
        path = parts[1:] if parts[0] in self.files.packages and not self.files.under(parts[0]) else parts
        return (
            [file for file in self.files.under(path[-1]) if file.module[-len(path) :] == path] if path else []
        )

    def _qualified(self, parts: tuple[str, ...], name: str) -> list[Thing]:
        if owners := self._owners(parts):
            return self._members(owners, name)
        if not self._is_ours(parts[0]):
            return []
        modules = self._modules(parts)
        own = [one for file in modules for one in file.named(name) if not one.owner]
        is_package = len(parts) == 1 and parts[0] in self.files.packages
        if not own and (is_package or any(file.uses(name) for file in modules)):
            own = [one for one in self._named(name) if not one.owner and one.kind != "key"]
        inner = own or self._modules((*parts, name))[:1]
        return own or [
            Thing(file.path, ".".join((*parts, name)), "module")
            for file in inner
            if isinstance(file, SourceFile)
        ]

    def _owner_lacks(self, parts: tuple[str, ...], name: str) -> bool:
        if owners := self._owners(parts):
            ancestors, closed = self._ancestry(owners)
            if not closed or any(self._members(ancestors, hook) for hook in _DYNAMIC):
                return False
            # It may be assigned from outside, made by a macro, or come with a trait.
            return not any(self._may_provide(owner, name) for owner in ancestors)
        modules = [file for file in self._modules(parts) if file.language in ("python", "go", "java")]
        if self.files.under(parts[-1]) and not modules and name[0].isupper():  # a Java package
            siblings = [
                file for file in self.files.under(parts[-1]) if file.module[-len(parts) - 1 : -1] == parts
            ]
            return any(file.language == "java" for file in siblings)
        wildcard = re.compile(r"import \*|^def __getattr__|globals\(\)|sys\.modules", re.M)
        return bool(modules) and not any(f.uses(name) or wildcard.search(f.load().content) for f in modules)

    def _may_provide(self, owner: Thing, name: str) -> bool:
        for file in self._sources(owner.name, name):
            content = file.load().content
            body = content[slice(*owner.span)] if file.path == owner.file else ""
            if re.search(
                rf"""(?:self|this|cls)\.{name}\b|["']{name}["']|(?:public|readonly) {name}\b""", body
            ):
                return True
            if re.search(rf"{owner.name}\.(?:prototype\.)?{name} *=", content):
                return True
        if owner.file.endswith(".rs"):
            return any(
                not one.parameter and one.owner and self._is_trait(one.owner) for one in self._named(name)
            )
        return False

    def _is_trait(self, name: str) -> bool:
        return "." in name or any(f"trait {name}" in file.load().content for file in self._sources(name))

    def _may_lead_to(self, receiver: tuple[str, ...], member: Thing) -> bool:
        """Whether something of ours, or a variable that is named after the member's owner."""
        head, owner = receiver[0], member.owner.partition(".")[0].lower()
        if head in LIBRARIES or head in WELL_KNOWN:
            return False
        if self._is_ours(head) or any(not one.owner and one.kind != "key" for one in self._named(head)):
            return True
        letters, short = iter(owner), head.lower().replace("_", "")
        abbreviates = short[:1] == owner[:1] and all(letter in letters for letter in short)
        return (
            head[0].islower()
            and len(receiver) == 1
            and (abbreviates or short in owner or short.endswith(owner))
        )

    def _callees(self, parts: tuple[str, ...]) -> list[Thing]:
        found = self.find(Reading("name", parts)) or self.find(Reading("member", parts))
        callees = [one for one in found if one.kind == "function"]
        for owner in (one for one in found if one.kind in OWNER_KINDS):
            ancestors, closed = self._ancestry([owner])
            made = next(
                filter(None, (self._members([owner], one) for one in (*_CONSTRUCTORS, owner.name))), []
            )
            fields = (
                one
                for each in ancestors
                for file in self._sources(each.name)
                if file.path == each.file
                for one in file.things
                if one.owner == each.symbol and one.kind == "variable"
            )
            callees += made or [owner._replace(parameters=tuple(fields), is_open=not closed)]
        return callees

    def _parameter(self, parts: tuple[str, ...], name: str) -> list[Thing]:
        if not any(self._sources(name)):
            return []
        callees = self._callees(parts)
        found = [one for callee in callees for one in callee.parameters if one.name == name]
        takes_options = any(callee.is_open or not callee.file.endswith(".py") for callee in callees)
        if not found and is_distinct(name) and (takes_options or (not callees and self._is_ours(parts[0]))):
            return [one for one in self._named(name) if one.owner and one.kind != "function"]
        return found

    def _flag(self, flag: str, program: str) -> list[Thing]:
        if program in LIBRARIES and program not in self.files.packages:
            return []
        bare = flag[2:]
        found = [
            one for spelled in (flag, bare) for file in self._sources(bare) for one in file.strings(spelled)
        ]
        if found := [one._replace(symbol=flag) for one in found if one.kind == "flag"]:
            return found
        field = bare.replace("-", "_")  # parsers that derive their flags from fields or parameters
        files = (
            file for file in self._sources(field) if re.search(r"clap|structopt|typer", file.load().content)
        )
        return [one for file in files for one in file.named(field) if one.kind in ("variable", "parameter")]

    def _key(self, key: str) -> list[Thing]:
        if not is_distinct(key) and not re.search(r"\w[-.]\w", key):
            return []
        last = key.rpartition(".")[2]
        entries = [
            one for one in self._named(last) if one.kind == "key" and f".{one.symbol}".endswith(f".{key}")
        ]
        return entries or [
            one for file in self._sources(key) if file.role == "code" for one in file.strings(key)
        ]


def _spellings(key: str) -> set[str]:
    words = re.split(r"[-_]", key.rpartition(".")[2])
    pascal = "".join(word[:1].upper() + word[1:] for word in words)
    return {key, "-".join(words), "_".join(words), pascal, pascal[:1].lower() + pascal[1:]} - {""}
