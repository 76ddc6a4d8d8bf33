"""Joins the parts that each file declares into the project's commands, with their flags and subcommands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ...formats.patterns import lazy
from ...languages import family
from ...languages.framework import Framework, dialect_of
from ..files import grouped
from .parts import Part, Parts

# A function of another project, with such a name, may add to a command that it is given.
_ADDING = lazy(
    r"(?i)^_?(?:add|register|init|attach|setup)\w*(?:flag|arg|argument|option|command|cmd)s?(?:_?to\w*)?$"
)


class Place(NamedTuple):
    path: str
    number: int  # of a part of that file


@dataclass(eq=False)
class Flag:
    path: str
    part: Part
    is_shared: bool = True  # it may reach commands by ways that the source does not show

    @property
    def names(self) -> list[str]:
        return self.part.names


@dataclass(eq=False)
class Command:
    """A program, a subcommand, or a class or function that only gathers flags."""

    path: str
    part: Part
    flags: list[Flag] = field(default_factory=list)
    subcommands: list["Command"] = field(default_factory=list)
    parents: list["Command"] = field(default_factory=list)
    has_other_flags: bool = False
    has_other_subcommands: bool = False
    takes_operands: bool = False

    @property
    def names(self) -> list[str]:
        return self.part.names

    @property
    def framework(self) -> Framework | None:
        dialect = dialect_of(self.path)
        rows = dialect.frameworks if dialect else ()
        return next((one for one in rows if one.name == self.part.framework), None)

    def lineage(self) -> list["Command"]:
        """Itself, and every command above it."""
        found = [self]
        for command in found:
            found += [parent for parent in command.parents if parent not in found]
        return found

    def family(self) -> list["Command"]:
        """Itself, and every command below it."""
        found = dict.fromkeys([self])
        queue = [self]
        for command in queue:
            queue += [one for one in command.subcommands if one not in found]
            found.update(dict.fromkeys(command.subcommands))
        return [*found]


class Commands:
    """All the commands of a project. What cannot be traced to one command counts for every one."""

    def __init__(self, files: Mapping[str, Parts]) -> None:
        self.files = files
        self._defining: dict[str, list[str]] = defaultdict(list)
        self._added: dict[Place, list[Place]] = defaultdict(list)  # the references that stand for a part
        self._targets: dict[Place, list[Place]] = {}
        for path, parts in files.items():
            for name in parts.values.keys() | parts.parameters.keys():
                self._defining[name].append(path)
        places = [Place(path, at) for path, parts in files.items() for at in range(len(parts.parts))]
        unresolved = [
            place for place in places if self._part(place).kind == "reference" and not self._lend(place)
        ]
        self._flags = {
            place: Flag(place.path, part) for place in places if _is_flag(part := self._part(place))
        }
        self._commands = {
            place: Command(place.path, part) for place in places if _is_command(part := self._part(place))
        }
        self._merged: set[Place] = set()
        for place, command in self._commands.items():
            self._fill(command, place)
        self.all = [command for place, command in self._commands.items() if place not in self._merged]
        for command in self.all:
            for subcommand in command.subcommands:
                subcommand.parents.append(command)
        self.flags = [*self._flags.values()]
        self.loose = self._loose_flags(unresolved)
        self.groups = [*self._groups(places)]
        self._mark_shared()
        self.has_other_flags = not all(parts.is_whole for parts in files.values()) or any(
            flag.part.is_computed for flag in self.loose
        )

    @cached_property
    def strays(self) -> list[Command]:
        """The subcommands whose parent is not known."""
        return [one for one in self.all if not one.parents and one.names and one.part.kind == "command"]

    def named(self, name: str) -> list[Command]:
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[str, list[Command]]:
        return grouped((name, one) for one in self.all for name in one.names)

    def having_any(self, flags: Iterable[str]) -> list[Command]:
        """The commands and groups that have a flag with one of those names."""
        return [*dict.fromkeys(command for name in sorted(flags) for command in self._by_flag.get(name, ()))]

    @cached_property
    def _by_flag(self) -> dict[str, list[Command]]:
        return grouped(
            (name, one) for one in (*self.all, *self.groups) for flag in one.flags for name in flag.names
        )

    def _part(self, place: Place) -> Part:
        return self.files[place.path].parts[place.number]

    def _files_defining(self, reference: Place) -> list[str]:
        """The nearest: the module that its qualifier names, its own file, its folder, or else all."""
        name, qualifier = self._part(reference).names
        paths = [path for path in self._defining.get(name, ()) if family(path) == family(reference.path)]
        folder = reference.path.rpartition("/")[0]
        fits = {path: _agreement(qualifier, path) for path in paths}
        best = max([1, *fits.values()])
        qualified = [path for path in paths if fits[path] == best]
        below = [path for path in qualified if path.startswith(folder)]
        beside = [path for path in paths if path.rpartition("/")[0] == folder]
        return below or qualified or [path for path in paths if path == reference.path] or beside or paths

    def _resolve(self, reference: Place) -> list[Place]:
        if reference not in self._targets:
            self._targets[reference] = []  # a name may be defined by itself
            name, found = self._part(reference).names[0], []
            for path in self._files_defining(reference):
                for place in (Place(path, at) for at in self.files[path].values.get(name, ())):
                    found += self._meant(place)
            self._targets[reference] = [*dict.fromkeys(found)]
        return self._targets[reference]

    def _meant(self, place: Place) -> list[Place]:
        return self._resolve(place) if self._part(place).kind == "reference" else [place]

    def _lend(self, reference: Place) -> bool:
        """Give what was added to a name to the parts that it stands for."""
        part = self._part(reference)
        if not (part.has or part.subcommands or part.uses or part.is_open or part.takes_operands):
            return True
        targets = self._resolve(reference)
        for target in targets:
            self._added[target].append(reference)
        return bool(targets)

    def _fill(self, command: Command, start: Place, merges: bool = True) -> None:
        seen, queue, inherited = {start}, [start], {start}
        for place in queue:
            part = self._part(place)
            if place in self._flags:
                command.flags.append(self._flags[place])
                command.has_other_flags |= part.is_computed
                continue
            if place not in inherited and place in self._commands:
                if part.kind == "command" and (part.names or part.is_computed):
                    command.subcommands.append(self._commands[place])
                    command.has_other_subcommands |= part.is_computed
                    continue
                if merges:
                    self._merged.add(place)
            command.has_other_flags |= part.is_open
            command.takes_operands |= part.takes_operands or part.kind in ("flag", "operand")
            bases = [base for at in part.bases for base in self._meant(Place(place.path, at))]
            inherited.update(bases)
            following = [*bases, *self._added.get(place, ()), *self._contents(command, place)]
            queue += [one for one in dict.fromkeys(following) if one not in seen]
            seen.update(following)

    def _contents(self, command: Command, place: Place) -> Iterator[Place]:
        part = self._part(place)
        # One parameter is added to another. Where it is a flag, the caller has seen to that.
        for at in [*(one for one in part.has if one != place.number), *part.subcommands]:
            targets = self._meant(Place(place.path, at))
            if not targets or all(self._part(target).kind == "parameter" for target in targets):
                command.has_other_subcommands = True
                command.has_other_flags |= at not in part.subcommands
            yield from targets
        for used in (Place(place.path, at) for at in dict.fromkeys(part.uses)):
            if self._part(used).kind != "reference":
                yield used
                continue
            name, paths = self._part(used).names[0], self._files_defining(used)
            yield from (Place(path, at) for path in paths for at in self.files[path].parameters.get(name, ()))
            if not paths and _ADDING.search(name):
                command.has_other_flags = command.has_other_subcommands = True

    def _loose_flags(self, unresolved: Iterable[Place]) -> list[Flag]:
        """Those of no command, or also of something that could not be traced."""
        anything = Command("", Part("group", (0, 0)))
        for place in unresolved:
            self._fill(anything, place, merges=False)
        owned = {flag for command in self.all for flag in command.flags} - set(anything.flags)
        return [flag for flag in self.flags if flag not in owned]

    def _groups(self, places: Iterable[Place]) -> Iterator[Command]:
        loose = set(self.loose)
        paths = {flag.path for flag in loose}
        for place in places:
            if place.path in paths and self._part(place).kind in ("group", "parameter"):
                group = Command(place.path, self._part(place))
                self._fill(group, place, merges=False)
                if group.flags and loose.issuperset(group.flags):
                    yield group

    def _mark_shared(self) -> None:
        """A flag is one command's own if it is declared in that command's file, for it alone."""
        loose = set(self.loose)
        owners = Counter(flag for command in self.all for flag in command.flags)
        for command in self.all:
            for flag in command.flags:
                if flag not in loose and owners[flag] == 1 and flag.path == command.path:
                    flag.is_shared = False


def _agreement(module: str, path: str) -> int:
    """How many of the last names of a module are those of the file, or of its folder."""
    names, stem = module.split("/")[::-1], path.rpartition(".")[0].split("/")[::-1]
    return max(len([*takewhile(bool, map(str.__eq__, names, own))]) for own in (stem, stem[1:]))


def _is_flag(part: Part) -> bool:
    """One without a name is an operand."""
    return part.kind == "flag" and bool(part.names or part.is_computed)


def _is_command(part: Part) -> bool:
    return part.kind in ("program", "command")
