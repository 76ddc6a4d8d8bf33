"""Joins the parts that each file declares into the project's commands, with their flags and subcommands."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ...languages.framework import Framework, dialect_of
from ..files import grouped
from .links import Links, Place
from .parts import Part, Parts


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
        self.files, self._links = files, Links(files)
        parts = [(place, self._links.part(place)) for place in self._links.places]
        self._flags = {place: Flag(place.path, part) for place, part in parts if _is_flag(part)}
        self._commands = {place: Command(place.path, part) for place, part in parts if _is_command(part)}
        merged = {one for place, command in self._commands.items() for one in self._fill(command, [place])}
        self.all = [command for place, command in self._commands.items() if place not in merged]
        for command in self.all:
            for subcommand in command.subcommands:
                subcommand.parents.append(command)
        self.flags = [*self._flags.values()]
        self.loose = self._loose_flags()
        self._mark_shared()
        is_whole = all(parts.is_whole for parts in files.values())
        self.has_other_flags = not is_whole or any(flag.part.is_computed for flag in self.loose)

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
            (name, one) for one in (*self.all, *self._groups()) for flag in one.flags for name in flag.names
        )

    def _fill(self, command: Command, starts: list[Place]) -> list[Place]:
        """Give the command all that the places lead to. Returns the parsers that lent it their contents."""
        links, merged = self._links, []
        seen, queue, inherited = set(starts), [*starts], set(starts)
        for place in queue:
            part = links.part(place)
            if place in self._flags:
                command.flags.append(self._flags[place])
                command.has_other_flags |= part.is_computed
                continue
            if place not in inherited and place in self._commands:
                if part.kind == "command" and (part.names or part.is_computed):
                    command.subcommands.append(self._commands[place])
                    command.has_other_subcommands |= part.is_computed
                    continue
                merged.append(place)
            command.has_other_flags |= part.is_open
            command.takes_operands |= part.takes_operands or part.kind in ("flag", "operand")
            bases = [base for at in part.bases for base in links.meant(Place(place.path, at))]
            inherited.update(bases)
            following = [*bases, *links.aliases.get(place, ()), *self._contents(command, place)]
            queue += [one for one in dict.fromkeys(following) if one not in seen]
            seen.update(following)
        return merged

    def _contents(self, command: Command, place: Place) -> Iterator[Place]:
        """What cannot be traced leaves the command open."""
        links, part = self._links, self._links.part(place)
        # Where one parameter is added to another as a flag, the caller has recorded that.
        held = [(at, True) for at in part.has if at != place.number] + [
            (at, False) for at in part.subcommands
        ]
        for at, may_be_flag in held:
            targets = links.meant(Place(place.path, at))
            if all(links.part(target).kind == "parameter" for target in targets):
                command.has_other_subcommands = True
                command.has_other_flags |= may_be_flag
            yield from targets
        for helper in links.helpers(place):
            if helper:
                yield helper
            else:
                command.has_other_flags = command.has_other_subcommands = True

    def _loose_flags(self) -> list[Flag]:
        """Those of no command, or also of something that could not be traced."""
        anything = Command("", Part("group", (0, 0)))
        self._fill(anything, self._links.untraced)
        owned = {flag for command in self.all for flag in command.flags} - set(anything.flags)
        return [flag for flag in self.flags if flag not in owned]

    def _groups(self) -> Iterator[Command]:
        """The classes and functions that have loose flags, as a plugin or a subcommand's class may."""
        loose = set(self.loose)
        for path in sorted({flag.path for flag in loose}):
            parts = self.files[path].parts
            for part in (one for one in parts if one.kind in ("group", "parameter")):
                holders = [
                    part,
                    *(parts[at] for at in (*part.has, *part.uses) if parts[at].kind != "reference"),
                ]
                held = (self._flags.get(Place(path, at)) for one in holders for at in one.has)
                flags = [flag for flag in dict.fromkeys(held) if flag]
                if flags and loose.issuperset(flags):
                    yield Command(path, part, flags, has_other_flags=True)

    def _mark_shared(self) -> None:
        """A flag is one command's own if it is declared in that command's file, for it alone."""
        loose = set(self.loose)
        owners = Counter(flag for command in self.all for flag in command.flags)
        for command in self.all:
            for flag in command.flags:
                if flag not in loose and owners[flag] == 1 and flag.path == command.path:
                    flag.is_shared = False


def _is_flag(part: Part) -> bool:
    """One without a name is an operand."""
    return part.kind == "flag" and bool(part.names or part.is_computed)


def _is_command(part: Part) -> bool:
    return part.kind in ("program", "command")
