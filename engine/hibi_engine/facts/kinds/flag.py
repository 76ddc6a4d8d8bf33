"""A command line of the project's own executable, or a list of its options, has what its parser lacks."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ...formats.patterns import lazy
from ...index.interface.commands import Command
from ..closed_sets import command_of
from ..command_lines import SHELLS, CommandLine, Word
from ..editions import doubted, is_about_more
from ..flag_defaults import judge_default
from ..flag_lookup import FlagLookup, evidence_of
from ..listings import FLAG, Entry, Listing, Mention, leading_flags, listings
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import FEWEST_NEIGHBOURS, LEAST_SHARE, slip_of
from ..page import Page, Passage
from ..project import Project
from ..reasons import Reason
from ..runners import Invocation, invocations
from ..shell import commands_of
from ..traces import interface_of, traces_of

_FLAG_WORD = lazy(rf"\[?({FLAG})(?:[=\s\]]|$)")
_RUNNING = {"run", "exec", "execute", "shell", "x", "dlx", "spawn"}  # the rest may be another command line
_SUBCOMMAND = lazy(r"[a-z][a-z\d]*(?:[:_-][a-z\d]+)*")
_PLACEHOLDERS = lazy(r"(?:my|some|your|sub)?[-_]?(?:command|cmd|foo|bar|baz|options?|args?|plugin|name)\d?")


class Usage(Statement, frozen=True):
    """One of three things: a command line, a list of flags, or a flag that stands alone."""

    invocation: Invocation | None = None
    is_command: bool = False  # it is in a shell block or after a prompt, and so is not prose or output
    listing: Listing | None = None
    flag: str = ""
    is_about_more: bool = False  # than this repository has


def read(page: Page) -> Iterator[Usage]:
    listed = set()
    for listing in page.derive(listings):
        if listing.has_flags:
            listed |= {name.at[0] for entry in listing.entries for name in entry.names}
            yield Usage(page.path, listing.at, listing=listing, is_about_more=listing.is_about_more)
    for passage, line in page.derive(commands_of):
        yield from _usages(page, passage, line)
    for code in (code for passage in page.passages for code in passage.code if code.text.startswith("-")):
        for flag in leading_flags(code.text, code.at[0]):
            if flag.text.startswith("--") and flag.at[0] not in listed:
                yield Usage(page.path, flag.at, flag=flag.text)


def _usages(page: Page, passage: Passage, line: CommandLine) -> Iterator[Usage]:
    is_command = line.has_prompt or passage.language in SHELLS
    chain = [*invocations(line)]
    for outer, inner in zip_longest(chain, chain[1:]):
        own = [word for word in outer.arguments if not inner or word.end <= inner.program.start]
        one = outer._replace(arguments=tuple(own))
        if one.arguments and one.program.is_literal and re.fullmatch(r"[\w@./:-]+", one.name):
            at = one.program.start, one.arguments[-1].end
            yield Usage(page.path, at, one, is_command, is_about_more=is_about_more(page, passage))


def judge(usage: Usage, project: Project) -> Iterator[Fact]:
    facts = _judge(usage, project)
    return doubted(facts) if usage.is_about_more else facts


def _judge(usage: Usage, project: Project) -> Iterator[Fact]:
    if usage.listing:
        yield from _judge_listing(usage.listing, project)
    elif usage.invocation:
        one = usage.invocation
        executable = interface_of(project).executable(one.name, one.via, usage.doc)
        if executable:
            yield from _Line(project, executable.name, executable.commands, usage.is_command).judge(
                one.arguments
            )
    else:
        yield from project.derive(_any_command).judge(Mention(usage.flag, usage.at))


def _any_command(project: Project) -> FlagLookup:
    return FlagLookup(project, [])


class _Line:
    def __init__(self, project: Project, name: str, commands: list[Command], is_command: bool) -> None:
        self.project, self.label, self.commands, self.is_command = project, name, commands, is_command
        self.is_exact = True  # the subcommand is known

    def judge(self, words: tuple[Word, ...]) -> Iterator[Fact]:
        flags: list[tuple[Mention, bool]] = []
        has_operand = has_value = may_be_value = False
        at = 0
        while at < len(words) and words[at].text != "--":
            word, length = words[at], 1
            is_quoted = word.end - word.start > len(word.text) and "=" not in word.text
            if (flag := _FLAG_WORD.match(word.text)) and not is_quoted:
                start = word.start + flag.start(1)
                flags.append((Mention(flag[1], (start, start + len(flag[1]))), has_operand or has_value))
            elif not has_operand and (length := self._descend(words[at : at + 3])):
                span = word.start, words[at + length - 1].end
                yield holds(self.label, span, Evidence(self.commands[0].path, self.commands[0].part.lines[0]))
            elif (
                not has_operand
                and not may_be_value
                and not re.match(r"(?i)\[(?:\w+[ -])?(?:option|flag)", word.text)
            ):
                has_operand = True
                self.is_exact = not any(one.has_other_subcommands for one in self.commands)
                if fact := self._not_a_subcommand(word, words[at + 1 :]):
                    yield fact
                    self.is_exact = False
            has_value |= may_be_value and not flag and not _RUNNING.isdisjoint(self.label.split()[1:])
            may_be_value = bool(flag) and "=" not in word.text
            at += length or 1
        lookup = FlagLookup(self.project, self.commands if self.is_exact else [], self.label)
        starts_another = not _RUNNING.isdisjoint(self.label.split()[1:])
        for mention, is_after_operand in flags:
            is_passed_on = is_after_operand and (
                starts_another or any(one.stops_at_operand for one in lookup.frameworks)
            )
            yield from lookup.judge(mention, is_exact=not is_passed_on)
            if any(one.part.is_open for one in lookup.find(mention.text)):
                return

    def _descend(self, words: tuple[Word, ...]) -> int:
        """Go to the subcommand that the words start with. Returns how many its name has."""
        own = [one for command in self.commands for one in command.subcommands]
        is_open = not own or any(command.has_other_subcommands for command in self.commands)
        may_have_strays = is_open and not any(
            command.parents or (command.takes_operands and not own and not command.has_other_flags)
            for command in self.commands
        )
        strays = interface_of(self.project).commands.strays if is_open and (own or may_have_strays) else []
        for length in range(len(words), 0, -1):
            name = " ".join(word.text for word in words[:length])
            if found := [one for one in own if name in one.names] or [
                one for one in strays if name in one.names
            ]:
                self.commands, self.label = found, f"{self.label} {name}"
                return length
        return 0

    def _not_a_subcommand(self, word: Word, following: tuple[Word, ...]) -> Fact | None:
        """None if it is only an operand."""
        interface = interface_of(self.project)
        name, at, subject = word.text, (word.start, word.end), f"{self.label} {word.text}"
        own = [one for command in self.commands for one in command.subcommands]
        is_open = any(one.has_other_subcommands or one.takes_operands for one in self.commands)
        if not own and not any(one.has_other_subcommands and not one.takes_operands for one in self.commands):
            return None
        known = [name for one in own or interface.commands.strays for name in one.names]
        if not word.is_literal or not _SUBCOMMAND.fullmatch(name) or _PLACEHOLDERS.fullmatch(name):
            return unknown(subject, at, Reason.PLACEHOLDER)
        if FlagLookup(self.project, self.commands).is_given(name) or any(
            one.startswith(name) for one in known
        ):
            return unknown(subject, at, Reason.OPEN)
        paths = {one.path for one in interface.commands.all if name in one.names and one.parents}
        traced = [
            path for path in interface.writing(name) if path not in paths and path in interface.commands.files
        ]
        if any(name in one.names for one in interface.commands.strays) or traces_of(self.project).quoted(
            name, traced
        ):
            return unknown(subject, at, Reason.IN_SOURCE)
        meant, owner = slip_of(name, known), self.commands[0]
        fact = false(
            subject,
            at,
            f"{self.label} has no subcommand {name}",
            Evidence(owner.path, owner.part.lines[0]),
            correction=Correction(at, meant) if meant else None,
        )
        is_meant_to_run = self.is_command or any(one.text.startswith("--") for one in following)
        if (is_meant_to_run and not is_open) or (meant and not owner.takes_operands):
            return fact
        return in_doubt(fact, Reason.OPEN if is_open else Reason.NOT_OURS, "" if paths else name)


def _judge_listing(listing: Listing, project: Project) -> Iterator[Fact]:
    anywhere = project.derive(_any_command)
    bound = command_of(listing, project)
    lookup = FlagLookup(project, [bound.command], " ".join(bound.command.names[:1])) if bound else anywhere
    is_exact = bool(bound and bound.is_named)
    longest = [max(entry.names, key=lambda name: len(name.text)) for entry in listing.entries]
    held = sum(fact.state == "holds" for name in longest for fact in anywhere.judge(name))
    counted = sum(not anywhere.is_given(name.text) or bool(anywhere.find(name.text)) for name in longest)
    is_ours = is_exact or held >= max(FEWEST_NEIGHBOURS, LEAST_SHARE * counted)
    for entry in listing.entries:
        wrong = _wrong_alias(entry, lookup) if is_ours else None
        if wrong:
            yield wrong
        long = max((name.text for name in entry.names), key=len)
        if entry.default and (flags := lookup.find(long)):
            yield judge_default(long, entry.default, flags, project, is_ours)
        for name in entry.names:
            if not wrong or wrong.at != name.at:
                # A short name means little without its long one.
                is_sure = is_ours and (len(name.text) > 2 or lookup.is_closed)
                yield from lookup.judge(name, is_sure, is_exact)


def _wrong_alias(entry: Entry, lookup: FlagLookup) -> Fact | None:
    """In `-D, --group`, where the flag's short name is another."""
    short, *longer = sorted(entry.names, key=lambda name: len(name.text))
    flags = lookup.find(longer[0].text) if len(longer) == 1 and len(short.text) == 2 else []
    if not flags or any(short.text in flag.names or flag.part.is_computed for flag in flags):
        return None
    actual = [name for name in flags[0].names if len(name) == 2]
    others = lookup.find(short.text)
    if (
        lookup.is_given(short.text)
        or any(len(flag.names) == 1 for flag in others)
        or not (actual or others or lookup.is_closed)
    ):
        return None  # it may be declared apart, as Go's `flag` has it
    message = (
        f"the short form of {longer[0].text} is {actual[0]}"
        if actual
        else f"{longer[0].text} has no short form"
    )
    correction = Correction(short.at, actual[0]) if actual else None
    return false(short.text, short.at, message, evidence_of(flags[0]), correction=correction)


KIND = Kind("flag", Usage, read, judge)
