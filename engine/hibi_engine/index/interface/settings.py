"""The shapes of a project's configuration, joined across files."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...languages import family, is_program
from ...spellings import folded
from ..files import folder_of, grouped, name_of
from .interface import Interface
from .shapes import Key, Shape, read_schema, read_types, read_values

_CONFIGURATION = r"(?i)conf|setting|option|opts|params|props|schema|values\.yaml|preferences"
_STRUCTURE = r"#?|\d+|\w+Of|items|then|else|(?:additionalP|p)roperties"  # in a JSON pointer


class Located(NamedTuple):
    path: str
    key: Key


@dataclass(eq=False)
class Section:
    """The keys that one mapping may have: those of some shapes, and of all that they bring in."""

    path: str = ""
    shape: Shape | None = None
    keys: dict[str, Located] = field(default_factory=dict)
    loose_keys: dict[str, Located] = field(default_factory=dict)  # by folded name, where any spelling will do
    others: list[Located] = field(default_factory=list)  # the types of keys that the user names
    is_open: bool = False

    @cached_property
    def label(self) -> str:
        name = self.shape.name if self.shape else ""
        named = [part for part in name.split("/") if not re.fullmatch(_STRUCTURE, part)]
        return named[-1] if named else name_of(self.path)

    @property
    def is_configuration(self) -> bool:
        """Whether users write it. A type of any other name may be for output, or for another tool's files."""
        return bool(re.search(_CONFIGURATION, f"{self.path} {self.label}"))

    @property
    def noun(self) -> str:
        """What to call one of its keys."""
        return (
            "member" if self.shape and self.shape.origin == "plain" and not self.is_configuration else "key"
        )

    def get(self, name: str) -> Located | None:
        return self.keys.get(name) or self.loose_keys.get(folded(name))


class Settings:
    def __init__(self, interface: Interface) -> None:
        self.interface, self.files = interface, interface.files
        self._shapes: dict[str, dict[str, Shape]] = {}
        self._by_key: dict[str, dict[str, list[str]]] = {}
        self._with_keys: dict[frozenset[str], list[Section]] = {}
        self._sections: dict[tuple[str, tuple[str, ...], int], Section] = {}

    def shapes(self, path: str) -> dict[str, Shape]:
        if path not in self._shapes:
            if is_program(path):
                read = self.files.derive([path], "types", read_types, list[Shape])
            elif self.is_values(path):
                read = self.files.derive([path], "values", read_values, list[Shape])
            else:
                paths = [path] if path.endswith(".json") else []
                read = self.files.derive(paths, "schemas", read_schema, list[Shape])
            self._shapes[path] = {shape.name: shape for shape in read.get(path, ())}
        return self._shapes[path]

    def is_values(self, path: str) -> bool:
        return (
            name_of(path) == "values.yaml" and path.replace("values.yaml", "Chart.yaml") in self.files.blobs
        )

    def with_keys(self, names: Collection[str]) -> list[Section]:
        """The sections that have many of the names."""
        wanted, fewest = frozenset(names), (len(names) + 2) // 3
        if wanted not in self._with_keys:
            self._with_keys[wanted] = found = []
            for path in self.interface.having_most(wanted, fewest):
                owners = self._owners(path)
                counts = Counter(shape for name in sorted(wanted) for shape in owners.get(folded(name), ()))
                found += [self.section(path, shape) for shape, count in counts.items() if count >= fewest]
        return self._with_keys[wanted]

    def _owners(self, path: str) -> dict[str, list[str]]:
        """The file's shapes, by the folded names of their keys."""
        if path not in self._by_key:
            shapes = self.shapes(path).values()
            pairs = ((folded(name), one.name) for one in shapes for key in one.keys for name in key.names)
            self._by_key[path] = grouped(dict.fromkeys(pairs))
        return self._by_key[path]

    def section(self, path: str, name: str) -> Section:
        return self.below(Located(path, Key((), 0, (name,))))

    def below(self, located: Located) -> Section:
        """The keys that may stand under a key."""
        path, key = located
        identity = (path, key.types, key.maps)
        if identity not in self._sections:
            section = self._sections[identity] = Section(is_open=not key.types)
            self._include(section, located, set())
        return self._sections[identity]

    def _include(self, section: Section, located: Located, seen: set[tuple[str, str]]) -> None:
        if located.key.maps:
            section.others.append(Located(located.path, Key((), 0, located.key.types, located.key.maps - 1)))
            return
        for name in located.key.types:
            found = self._resolve(located.path, name)
            section.is_open |= len(found) != 1
            for path, shape in found:
                if (path, shape.name) in seen:
                    continue
                seen.add((path, shape.name))
                if not section.keys and (not section.shape or section.shape.origin == "schema"):
                    section.path, section.shape = path, shape
                section.is_open |= shape.is_open
                for key in shape.keys:
                    for spelling in key.names:
                        self._add(section, spelling, Located(path, key), shape.is_exact)
                for key in (key for key in shape.keys if not key.names):
                    self._include(section, Located(path, key), seen)

    def _add(self, section: Section, name: str, located: Located, is_exact: bool) -> None:
        """Where alternatives have one key, it may hold what any of them allows."""
        if (earlier := section.keys.get(name)) and earlier.key.types != located.key.types:
            types = (*earlier.key.types, *located.key.types) if earlier.path == located.path else ()
            located = Located(earlier.path, Key(earlier.key.names, earlier.key.line, types, earlier.key.maps))
        section.keys[name] = located
        if not is_exact:
            section.loose_keys[folded(name)] = located

    def _resolve(self, path: str, written: str) -> list[tuple[str, Shape]]:
        if written in self.shapes(path):
            return [(path, self.shapes(path)[written])]
        qualifier, _, name = written.rpartition(".")
        if not is_program(path) or not name.isidentifier():
            return []
        paths = [one for one in self.files.with_word(name) if family(one) == family(path)]
        if qualifier:
            paths = [one for one in paths if qualifier in one.rpartition(".")[0].split("/")[-2:]]
        declaring = [one for one in paths if self.interface.may_declare(one, name)]
        found = [(one, self.shapes(one)[name]) for one in declaring if name in self.shapes(one)]
        return [pair for pair in found if folder_of(pair[0]) == folder_of(path)] or found
