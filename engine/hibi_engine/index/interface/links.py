"""What the names in each file's parts stand for, across files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from ...languages import family
from ..files import folder_of, grouped
from .parts import Part, Parts

# A function of another project, with such a name, may add to a command that it is given.
_ADDING = r"(?i)_?(?:add|register|init|attach|setup)\w*(?:flag|arg|argument|option|command|cmd)s?(?:_?to\w*)?"


class Place(NamedTuple):
    path: str
    number: int  # of a part of that file


class Links:
    def __init__(self, files: Mapping[str, Parts]) -> None:
        self.files = files
        self.places = [Place(path, at) for path, parts in files.items() for at in range(len(parts.parts))]
        self._defining = grouped(
            ((name, path) for path, parts in files.items() for name in parts.values | parts.parameters)
        )
        self._nearest: dict[Place, list[str]] = {}
        self._targets: dict[Place, list[Place]] = {}
        self._adding = self._adding_functions()
        self.aliases: dict[Place, list[Place]] = defaultdict(list)  # the references to a part that add to it
        self.untraced: list[Place] = []  # references that are added to, and stand for nothing known
        for place in self.places:
            if self.part(place).kind == "reference" and self._is_added_to(place):
                for target in self.meant(place):
                    self.aliases[target].append(place)
                self.untraced += [] if self.meant(place) else [place]

    def part(self, place: Place) -> Part:
        return self.files[place.path].parts[place.number]

    def meant(self, place: Place) -> list[Place]:
        """What a reference stands for. Any other part stands for itself."""
        if self.part(place).kind != "reference":
            return [place]
        if place not in self._targets:
            self._targets[place] = []  # a name may be defined by itself
            name = self.part(place).names[0]
            values = (
                Place(path, at)
                for path in self._files_of(place)
                for at in self.files[path].values.get(name, ())
            )
            self._targets[place] = [*dict.fromkeys(one for value in values for one in self.meant(value))]
        return self._targets[place]

    def helpers(self, place: Place) -> Iterator[Place | None]:
        """The parameters of the functions that add to the part. None stands for a foreign function."""
        for used in (Place(place.path, at) for at in dict.fromkeys(self.part(place).uses)):
            if self.part(used).kind != "reference":
                yield used
            elif (name := self.part(used).names[0]) in self._adding:
                paths = self._files_of(used)
                yield from (
                    Place(path, at) for path in paths for at in self.files[path].parameters.get(name, ())
                )
                if not paths and re.fullmatch(_ADDING, name):
                    yield None

    def _is_added_to(self, place: Place) -> bool:
        return _has_additions(self.part(place)) or any(True for _ in self.helpers(place))

    def _adding_functions(self) -> set[str]:
        """The names of those that add to a parameter, or hand it to one that does. Most do neither."""
        found, callers = [], defaultdict(list)
        for parts in self.files.values():
            for name, numbers in parts.parameters.items():
                for given in map(parts.parts.__getitem__, numbers):
                    used = [parts.parts[at] for at in given.uses]
                    if _has_additions(given) or any(one.kind != "reference" for one in used):
                        found.append(name)
                    for callee in (one.names[0] for one in used if one.kind == "reference"):
                        callers[callee].append(name)
        called = {
            one.names[0] for parts in self.files.values() for one in parts.parts if one.kind == "reference"
        }
        found += filter(re.compile(_ADDING).fullmatch, called)
        for name in found:
            found += callers.pop(name, ())
        return set(found)

    def _files_of(self, reference: Place) -> list[str]:
        """The nearest that define it: the module that it names, its own file, its folder, or else all."""
        if reference not in self._nearest:
            name, qualifier = self.part(reference).names
            own, folder = reference.path, folder_of(reference.path)
            paths = [path for path in self._defining.get(name, ()) if family(path) == family(own)]
            fits = {path: _agreement(qualifier, path) for path in paths} if qualifier else {}
            best = max([1, *fits.values()])
            qualified = [path for path, fit in fits.items() if fit == best]
            self._nearest[reference] = (
                [path for path in qualified if path.startswith(folder)]
                or qualified
                or [path for path in paths if path == own]
                or [path for path in paths if folder_of(path) == folder]
                or paths
            )
        return self._nearest[reference]


def _has_additions(part: Part) -> bool:
    return bool(part.has or part.subcommands or part.is_open or part.takes_operands)


def _agreement(module: str, path: str) -> int:
    """How many of the last names of a module are those of the file, or of its folder."""
    names, stem = module.split("/")[::-1], path.rpartition(".")[0].split("/")[::-1]
    return max(len([*takewhile(bool, map(str.__eq__, names, own))]) for own in (stem, stem[1:]))
