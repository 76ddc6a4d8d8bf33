"""Finds the closed set that a list of names is about: by its entries, and by the headings over it."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from ..index.files import name_of
from ..index.interface.commands import Command, Commands
from ..languages import is_program
from ..spellings import folded, words_of
from .closed_sets import ClosedSet, enumerations, features, folders, of_section, subcommands
from .listings import Listing
from .neighbours import FEWEST_NEIGHBOURS, LEAST_SHARE, is_enough
from .project import Project
from .traces import interface_of, settings_of

_GENERIC = {
    "config",
    "configuration",
    "options",
    "option",
    "settings",
    "opts",
    "properties",
    "definitions",
    "defs",
    "schema",
    "json",
}


class BoundCommand(NamedTuple):
    command: Command
    is_named: bool  # by a heading over the list


def command_of(listing: Listing, project: Project) -> BoundCommand | None:
    """The command, or group of flags, whose flags are listed."""
    commands = interface_of(project).commands
    entries = [
        {"--" + one.text.lstrip("-") for one in entry.names if one.text[2:]} for entry in listing.entries
    ]
    named = _commands_named(listing, commands)
    ranked = []
    for command in dict.fromkeys([*named, *commands.having_any(set().union(*entries))]):
        own = {name for flag in command.flags for name in flag.names}
        every = own.union(name for one in command.lineage() for flag in one.flags for name in flag.names)
        shared = sum(bool(entry & own) for entry in entries)
        share = sum(bool(entry & every) for entry in entries) / len(entries)
        is_titled = len(entries) == 1 and bool(
            re.fullmatch(r"(?i)\W*(?:options|flags)\W*", "".join(listing.headings[:1]))
        )
        is_named = command in named and (share >= 0.5 or is_titled)
        if is_named or (shared >= FEWEST_NEIGHBOURS and share >= LEAST_SHARE):
            ranked.append(((is_named, shared, -len(own)), command))
    if not ranked:
        return None
    (is_named, _, _), command = max(ranked, key=lambda pair: pair[0])
    return BoundCommand(command, is_named)


def _commands_named(listing: Listing, commands: Commands) -> list[Command]:
    """The subcommands that one of the two nearest headings ends with."""
    for heading in listing.headings[:-1][:2]:
        words = re.findall(r"[\w:-]+", re.sub(r"\s(?:(?:sub)?command|options)\W*$", "", heading.lower()))
        for name in (" ".join(words[-2:]), *words[-1:]):
            if found := [one for one in commands.named(name) if one.parents or one in commands.strays]:
                return found
    return []


def set_of(listing: Listing, project: Project) -> ClosedSet | None:
    """The set that has the most of the entries. None if it has too few, or a rival has as many others."""
    names, known = frozenset(listing.names), project.derive(_fullest_sets)
    key = (names, listing.form, _may_be_commands(listing))
    if key not in known:
        known[key] = _fullest(names, _candidates(listing, project))
    if not known[key]:
        return None
    phrases = phrases_of(listing.headings)
    named = [pair for pair in known[key] if is_named_by(pair[1].owner, phrases)]
    shared, best = min(named or known[key], key=lambda pair: len(pair[1].members))
    is_bound = is_enough(len(shared), len(names)) or (named and shared == names)
    return best if is_bound and all(other == shared for other, _ in named or known[key]) else None


def _fullest_sets(
    _: Project,
) -> dict[tuple[frozenset[str], str, bool], list[tuple[frozenset[str], ClosedSet]]]:
    return {}


def _fullest(names: frozenset[str], sets: Iterable[ClosedSet]) -> list[tuple[frozenset[str], ClosedSet]]:
    """Those that have the most of the names, with these. Other separators show as much as the same."""
    by_folded, pairs = {folded(name): name for name in names}, []
    for one in sets:
        spellings = map(folded, one.members) if one.is_exact else one.members
        pairs.append((frozenset(by_folded[name] for name in spellings if name in by_folded), one))
    most = max([2, *(len(shared) for shared, _ in pairs)])
    return [pair for pair in pairs if len(pair[0]) == most]


def is_named_by(owner: str, phrases: Container[str]) -> bool:
    """Whether a heading or a key has the words of a type's name, such as `MemoryUsageConfig`."""
    words = [word for word in words_of(name_of(owner.rstrip("/"))) if word not in _GENERIC]
    return bool(words) and "".join(words) in phrases


def phrases_of(texts: Iterable[str]) -> set[str]:
    """Each run of up to three words, folded."""
    lines = [[folded(word) for word in re.findall(r"\w[\w-]*", text)[:40]] for text in texts]
    return {
        "".join(words[at : at + length])
        for words in lines
        for at in range(len(words))
        for length in (1, 2, 3)
    }


def _may_be_commands(listing: Listing) -> bool:
    return listing.form == "help" or bool(re.search(r"(?i)command|\bcli\b|usage", " ".join(listing.headings)))


def _candidates(listing: Listing, project: Project) -> Iterator[ClosedSet]:
    names, interface = listing.names, interface_of(project)
    if _may_be_commands(listing):
        yield from subcommands(project, names)
    if all(name.islower() for name in names):
        yield from features(project)
    if listing.form == "help":
        return
    if sum("." in name or "/" in name for name in names) * 2 > len(names):
        yield from folders(project, names) if listing.form != "run" else ()
        return
    if sum(bool(interface.having(name)) for name in names) < max(2, LEAST_SHARE * len(names)):
        return
    sections = settings_of(project).with_keys(names)
    yield from (
        of_section(one) for one in sections if sum(bool(one.get(name)) for name in names) * 2 >= len(names)
    )
    if any(all(map(one.get, names)) for one in sections):
        return
    for path in filter(is_program, interface.having_most(names, max(2, int(LEAST_SHARE * len(names))))):
        yield from enumerations(project, path)
