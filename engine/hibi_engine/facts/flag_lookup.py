"""Whether some commands take a flag."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..formats.patterns import lazy
from ..index.interface.commands import Command, Flag
from ..languages import is_program
from ..languages.framework import dialect_of
from ..spellings import folded
from .listings import Mention
from .model import Correction, Evidence, Fact, false, holds, in_doubt, unknown
from .neighbours import slip_of
from .project import Project
from .reasons import Reason
from .traces import interface_of, traces_of

_UNIVERSAL = ("--help", "--version", "-h")
_PLACEHOLDERS = lazy(r"-+(?:no-)?(?:(?:my|some|other)-.*|foo|bar|baz|flags?\d?|options?\d?|args?\d?|xx+)")


def evidence_of(flag: Flag) -> Evidence:
    return Evidence(flag.path, flag.part.line, max(flag.names, key=len, default=""))


class FlagLookup:
    """`commands` are those that a passage may mean. With none, it means any of the project's."""

    def __init__(self, project: Project, commands: list[Command], label: str = "") -> None:
        self.interface, self.traces = interface_of(project), traces_of(project)
        self.everything = self.interface.commands
        self.commands, self.label = commands, label
        self.lineage = [*dict.fromkeys(one for command in commands for one in command.lineage())]
        self.frameworks = [
            *{
                one.part.framework: row
                for one in self.lineage or self.everything.all
                if (row := one.framework)
            }.values()
        ]
        self.is_lenient = any(one.is_lenient for one in self.frameworks)

    @cached_property
    def flags(self) -> dict[str, list[Flag]]:
        """By name: their own first, then those above and below them, and those of no known command."""
        if not self.commands:
            return self._everywhere
        below = [one for command in self.commands for one in command.family()]
        flags = [flag for command in (*self.lineage, *below) for flag in command.flags]
        return self._by_name([*flags, *self.everything.loose])

    @cached_property
    def _everywhere(self) -> dict[str, list[Flag]]:
        return self._by_name(self.everything.flags)

    @cached_property
    def is_closed(self) -> bool:
        is_open = self.everything.has_other_flags or any(one.has_other_flags for one in self.lineage)
        return bool(self.commands) and not is_open and all(one.part.framework for one in self.commands)

    def _by_name(self, flags: Iterable[Flag]) -> dict[str, list[Flag]]:
        found: dict[str, list[Flag]] = {}
        for flag in dict.fromkeys(flags):
            for name in flag.names:
                found.setdefault(self._key(name), []).append(flag)
        return found

    def _key(self, name: str) -> str:
        if not self.is_lenient or name.startswith("---"):
            return name
        return folded(name) if len(name.lstrip("-")) > 1 else name.lstrip("-")

    def find(self, name: str) -> list[Flag]:
        found = self.flags.get(self._key(name))
        if not found and name.startswith("--no-"):
            positive = self.flags.get(self._key("--" + name[5:]), [])
            found = [flag for flag in positive if flag.part.is_negatable or self.is_lenient]
        return found or []

    def is_given(self, name: str) -> bool:
        """Whether the framework adds it by itself."""
        return name in _UNIVERSAL or any(
            name in one.given.split() or f"-{name}" in one.given.split() for one in self.frameworks
        )

    def judge(self, flag: Mention, is_ours: bool = False, is_exact: bool = True) -> Iterator[Fact]:
        """`is_ours`: its neighbours are the project's. `is_exact`: it is said of just these commands."""
        name, at = flag.text, flag.at
        if found := self.find(name):
            yield holds(name, at, evidence_of(found[0]))
        elif _PLACEHOLDERS.fullmatch(name):
            yield unknown(name, at, Reason.PLACEHOLDER)
        elif not self.is_given(name):
            yield self._lacking(flag, is_ours, is_exact)

    def _lacking(self, flag: Mention, is_ours: bool, is_exact: bool) -> Fact:
        name, at, bare = flag.text, flag.at, flag.text.lstrip("-")
        shorter = self.find(name[1:]) if name.startswith("--") and not self.is_lenient else []
        if shorter and (is_ours or self.is_closed or name.startswith("---")):
            correction = Correction(at, name[1:], is_certain=True)
            return false(
                name, at, f"{name} has a dash too many", evidence_of(shorter[0]), correction=correction
            )
        others = self._everywhere.get(self._key(name), [])
        declaring = {one.path for one in others}
        paths = [path for path in self.interface.writing(bare) if path not in declaring and _may_parse(path)]
        if not others and (declared := self._declared_by_hand(name, paths)):
            return holds(name, at, declared)
        known = [one for flags in self.flags.values() for found in flags for one in found.names]
        if (others and not (is_exact and self._is_misplaced(others))) or self._may_expand(name, known):
            return unknown(name, at, Reason.OPEN)
        if self._has_trace(name, paths, bool(others)):
            return unknown(name, at, Reason.IN_SOURCE)
        meant = slip_of(name, known)
        where = Evidence(self.commands[0].path, self.commands[0].part.line) if self.commands else None
        fact = false(
            name,
            at,
            f"{self.label} has no flag {name}" if others else f"there is no flag {name}",
            evidence_of(self.find(meant)[0]) if meant else where,
            correction=Correction(at, meant, folded(meant) == folded(name)) if meant else None,
        )
        if (self.is_closed and is_exact) or is_ours or (meant and self.commands and is_exact and not others):
            return fact
        return in_doubt(fact, Reason.OPEN if self.commands else Reason.NOT_OURS, "" if others else bare)

    def _declared_by_hand(self, name: str, paths: list[str]) -> Evidence | None:
        """Where a parser of any other make seems to declare the flag."""
        # Beside a known parser, a string like a flag is likelier for a program that the code starts.
        if self.is_closed or not (self.label or self.interface.may_derive_flags):
            return None
        bare = name.lstrip("-")
        pattern = rf"""["'`](?:-[\w-]++[|,/ ]++){{0,3}}{re.escape(name)}(?:["'`,=|]| [<\[])"""
        if name.startswith("--") and self.interface.may_derive_flags:
            call = r"(?i:flag|opt|long|var)\w{0,9}(?:\([^()\n]{0,60}?|: | ?= ?)"
            pattern += rf"""|{call}["']{re.escape(bare)}["']|\n[ \t]++["']?{re.escape(bare)}["']?: \{{"""
        return self.traces.first(pattern, bare if bare[1:] else name, paths)

    def _is_misplaced(self, others: list[Flag]) -> bool:
        """Whether it is only for other subcommands, and nothing shows that these borrow flags."""
        namesakes = self.everything.having_any(one for flag in others for one in flag.names)
        owners = [one for one in namesakes if any(flag in one.flags for flag in others)]
        return (
            not any(one.is_shared for one in others)
            and not any(one.has_other_flags for one in self.commands)
            and all(one.parents or one in self.everything.strays for one in owners)
        )

    def _may_expand(self, name: str, known: list[str]) -> bool:
        """To a longer flag, to several short ones, or to a flag with a value or a member."""
        if not name.startswith("--") and len(name) > 2:
            return not self.is_lenient or bool(self.find(name[:2]))
        if "." in name and any(one.startswith(name.partition(".")[0]) for one in known):
            return True
        abbreviates = any(one.abbreviates for one in self.frameworks)
        return abbreviates and len(name) > 3 and any(one.startswith(name) for one in known)

    def _may_be_short_form(self, letter: str, paths: list[str]) -> bool:
        """In a file whose parser was not read: `"repo", "r"`, `short('r')` or `"-r <repo>"`."""
        unread = [path for path in paths if is_program(path) and path not in self.everything.files]
        pattern = rf"""(?:\w", |(?i:short)\w*\W{{1,3}})["']{letter}["']|["']-{letter} [<\[-]"""
        return any(re.search(pattern, self.interface.files.content(path)) for path in unread)

    def _has_trace(self, name: str, paths: list[str], is_declared: bool) -> bool:
        bare = name.lstrip("-")
        own_files = [one.path for one in self.commands if one.path in paths]
        if is_declared and self.traces.quoted(bare, own_files):
            return True
        if len(bare) == 1 and self._may_be_short_form(bare, paths):
            return True
        if is_declared or (len(bare) == 1 and self.is_closed):
            return bool(self.traces.quoted(name, paths))
        if len(bare) == 1 and self.interface.may_derive_flags:
            return True  # a letter is in any code
        whole = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
        # Beside a known parser, a comment or a line of help that names the flag may be stale itself.
        plain = [path for path in paths if self.interface.may_derive_flags or not dialect_of(path)]
        code = [path for path in paths if self.interface.may_derive_flags or is_program(path)]
        if self.traces.first(whole, name, plain) or self.traces.quoted(bare, code):
            return True
        if self.traces.first(rf"""(?:["'^|(]|-\w, ){whole}""", name, paths):
            return True
        if not self.is_closed and self.traces.in_other_code(name):
            return True
        if not self.is_lenient and (self.is_closed or not self.interface.may_derive_flags):
            return False
        # Flags may be made of the names of fields, settings or plugins.
        stems = {bare, bare.removeprefix("no-"), bare.rpartition(".")[2]}
        return any(is_program(path) for stem in stems for path in self.interface.having(stem))


def _may_parse(path: str) -> bool:
    """A workflow or a shell's completions only use flags."""
    return not re.search(r"^\.|(?:^|/)(?:\w*completions?\b|package\.json)", path) or (
        is_program(path) and not path.endswith("sh")
    )
