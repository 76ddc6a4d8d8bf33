"""A command line of the project's own executable has a subcommand or a flag that its parser lacks."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ...formats.patterns import lazy
from ...index.interface.commands import Command
from ..command_lines import SHELLS, Word
from ..editions import excused, is_about_more
from ..flag_lookup import FlagLookup
from ..listings import FLAG, Mention
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..runners import Invocation, invocations
from ..shell import commands_of
from ..traces import interface_of, traces_of

_FLAG_WORD = lazy(rf"\[?({FLAG})(?:[=\s\]]|$)")
_ANY_FLAGS = lazy(r"(?i)\[(?:\w+[ -])?(?:option|flag)")
_RUNNING = {"run", "exec", "execute", "shell", "x", "dlx", "spawn"}  # the rest may be another command line
_SUBCOMMAND = lazy(r"[a-z][a-z\d]*(?:[:_-][a-z\d]+)*")
_PLACEHOLDERS = lazy(r"(?:my|some|your|sub)?[-_]?(?:command|cmd|foo|bar|baz|options?|args?|plugin|name)\d?")
_PROSE = lazy(r"is|was|has|will|can|does|and|the|version|v\d+")  # in a shell block that also has output


class Line(Statement, frozen=True):
    invocation: Invocation
    is_command: bool  # it is in a shell block or after a prompt, and so is not prose
    is_about_more: bool  # than this repository has


def read(page: Page) -> Iterator[Line]:
    for passage, line in page.derive(commands_of):
        is_command = line.has_prompt or passage.language in SHELLS
        chain = [*invocations(line)]
        for one, started in zip_longest(chain, chain[1:]):
            own = tuple(word for word in one.arguments if not started or word.end <= started.program.start)
            if own and one.program.is_literal and re.fullmatch(r"[\w@./:-]+", one.name):
                at = one.program.start, own[-1].end
                yield Line(
                    page.path, at, one._replace(arguments=own), is_command, is_about_more(page, passage)
                )


def judge(line: Line, project: Project) -> Iterator[Fact]:
    interface, one = interface_of(project), line.invocation
    words, first = one.arguments, one.arguments[0].text
    executable = interface.executable(one.name, one.via, line.doc)
    # `git shelf` starts `git-shelf`, whose parser may or may not expect the word.
    if not executable and f"{one.name}-{first}" in interface.own_names:
        executable = interface.executable(f"{one.name}-{first}", "name", line.doc)
        below = [sub for root in executable.commands for sub in root.subcommands] if executable else []
        words = words if any(first in sub.names for sub in below) else words[1:]
    if executable:
        facts = _Walk(project, executable.name, executable.commands, line.is_command).judge(words)
        yield from excused(facts) if line.is_about_more else facts


class _Walk:
    """Goes down the subcommands that a line names, and then judges its flags there."""

    def __init__(self, project: Project, name: str, commands: list[Command], is_command: bool) -> None:
        self.project, self.label, self.commands, self.is_command = project, name, commands, is_command
        self.interface = interface_of(project)
        self.is_exact = True  # the subcommand is known

    @property
    def subcommands(self) -> list[Command]:
        return [one for command in self.commands for one in command.subcommands]

    @property
    def has_other_subcommands(self) -> bool:
        return any(one.has_other_subcommands for one in self.commands)

    @property
    def takes_operands(self) -> bool:
        return any(one.takes_operands for one in self.commands)

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.commands[0].path, self.commands[0].part.line)

    def judge(self, words: tuple[Word, ...]) -> Iterator[Fact]:
        flags: list[tuple[Mention, bool]] = []  # each with whether a plain word stands before it
        has_operand = has_word = may_be_value = False
        at = 0
        while at < len(words) and words[at].text != "--":
            word, flag = words[at], _flag_in(words[at])
            length = 0 if flag or has_operand else self._descend(words[at : at + 3])
            if flag:
                flags.append((flag, has_word))
            elif length:
                has_word = False
                yield holds(self.label, (word.start, words[at + length - 1].end), self.evidence)
            elif not _ANY_FLAGS.match(word.text):
                has_word = True
                if not (has_operand or may_be_value):
                    has_operand = True
                    yield from self._first_operand(word, words[at + 1 :])
            may_be_value = bool(flag) and "=" not in word.text
            at += length or 1
        yield from self._flags(flags)

    def _flags(self, flags: list[tuple[Mention, bool]]) -> Iterator[Fact]:
        lookup = FlagLookup(self.project, self.commands if self.is_exact else [], self.label)
        stops = any(one.stops_at_operand for one in lookup.frameworks)
        may_pass_on = stops or not _RUNNING.isdisjoint(self.label.split()[1:])
        for flag, is_after_word in flags:
            yield from lookup.judge(flag, is_exact=not (may_pass_on and is_after_word))
            if any(one.part.is_open for one in lookup.find(flag.text)):
                return

    def _descend(self, words: tuple[Word, ...]) -> int:
        """Go to the subcommand that the words start with. Returns how many its name has."""
        own = self.subcommands
        is_bare_root = not own and not self.takes_operands and not any(one.parents for one in self.commands)
        strays = self.interface.commands.strays if self.has_other_subcommands or is_bare_root else []
        for length in range(len(words), 0, -1):
            name = " ".join(word.text for word in words[:length])
            for commands in (own, strays):
                if found := [one for one in commands if name in one.names]:
                    self.commands, self.label = found, f"{self.label} {name}"
                    return length
        return 0

    def _first_operand(self, word: Word, following: tuple[Word, ...]) -> Iterator[Fact]:
        may_be_subcommand = bool(self.subcommands) or (self.has_other_subcommands and not self.takes_operands)
        self.is_exact = not (may_be_subcommand or self.has_other_subcommands)
        if may_be_subcommand:
            yield self._no_subcommand(word, any(one.text.startswith("--") for one in following))

    def _no_subcommand(self, word: Word, has_flags: bool) -> Fact:
        name, at, subject = word.text, (word.start, word.end), f"{self.label} {word.text}"
        everything = self.interface.commands
        known = [name for one in self.subcommands or everything.strays for name in one.names]
        if not (word.is_literal and _SUBCOMMAND.fullmatch(name)) or _PLACEHOLDERS.fullmatch(name):
            return unknown(subject, at, Reason.PLACEHOLDER)
        is_given = FlagLookup(self.project, self.commands).is_given(name)
        if is_given or _PROSE.fullmatch(name) or any(one.startswith(name) for one in known):
            return unknown(subject, at, Reason.OPEN)
        namesakes = everything.named(name)
        paths = set(self.interface.writing(name)).intersection(everything.files)
        undeclaring = sorted(paths.difference(one.path for one in namesakes))
        if any(not one.parents for one in namesakes) or traces_of(self.project).quoted(name, undeclaring):
            return unknown(subject, at, Reason.IN_SOURCE)
        meant = slip_of(name, known)
        correction = Correction(at, meant) if meant else None
        fact = false(
            subject, at, f"{self.label} has no subcommand {name}", self.evidence, correction=correction
        )
        is_open = self.has_other_subcommands or self.takes_operands
        if ((self.is_command or has_flags) and not is_open) or (meant and not self.takes_operands):
            return fact
        return in_doubt(fact, Reason.OPEN if is_open else Reason.NOT_OURS, "" if namesakes else name)


def _flag_in(word: Word) -> Mention | None:
    """In quotes it is a value."""
    is_quoted = word.end - word.start > len(word.text) and "=" not in word.text
    flag = None if is_quoted else _FLAG_WORD.match(word.text)
    return Mention(flag[1], (word.start + flag.start(1), word.start + flag.end(1))) if flag else None


KIND = Kind("flag", Line, read, judge)
