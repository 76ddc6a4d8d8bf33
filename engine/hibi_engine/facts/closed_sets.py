"""The closed sets of a project that a list may give: keys, subcommands, features, files and members."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..index.files import folder_of, grouped, joined, name_of
from ..index.interface.settings import Section
from ..index.outline import Definition, Kind, Shape
from ..languages.framework import dialect_of
from ..spellings import folded, words_of
from .model import Evidence
from .neighbours import FEWEST_NEIGHBOURS
from .project import Project
from .traces import interface_of

_HIDING = r"(?i)deprecated|obsolete|hid|skip|ignore"  # in a member's decorators
# The last word of a member that stands for no choice, or marks the end of them.
_SENTINELS = {"default", "none", "unknown", "unspecified", "undefined", "unset", "auto", "invalid", "count"}
_UNION = r"""(?:Literal\[)?(?:[\s|,]*+["'][\w-]++["'])++[\s,\]]*+"""


class Member(NamedTuple):
    name: str
    evidence: Evidence
    is_hidden: bool = False  # a list need not have it


class ClosedSet(NamedTuple):
    noun: str  # for one member: "key", "subcommand"
    owner: str
    evidence: Evidence
    members: dict[str, Member]  # by name; by folded name unless `is_exact`
    is_exact: bool = False
    is_open: bool = False
    section: Section | None = None

    def get(self, name: str) -> Member | None:
        return self.members.get(name if self.is_exact else folded(name))


def of_section(section: Section) -> ClosedSet:
    assert section.shape
    is_exact, members = not section.loose_keys, {}
    for name, (path, key) in section.keys.items():
        is_hidden = key.is_hidden or name != key.names[0] or name.startswith("$")
        members[name if is_exact else folded(name)] = Member(name, Evidence(path, key.line), is_hidden)
    evidence, is_open = Evidence(section.path, section.shape.line), section.is_open or bool(section.others)
    return ClosedSet(section.noun, section.label, evidence, members, is_exact, is_open, section)


def subcommands(project: Project, names: list[str]) -> Iterator[ClosedSet]:
    """Of each command that has one of the names."""
    commands = interface_of(project).commands
    for command in dict.fromkeys(up for name in names for one in commands.named(name) for up in one.parents):
        evidence = Evidence(command.path, command.part.line)
        given = (command.framework.given if command.framework else "").split()
        members = {name: Member(name, evidence, is_hidden=True) for name in given if name[0] != "-"}
        for one in command.subcommands:
            where = Evidence(one.path, one.part.line)
            members |= {
                name: Member(name, where, one.part.is_hidden or name != one.names[0]) for name in one.names
            }
        owner = next(iter(command.names), "the program")
        yield ClosedSet("subcommand", owner, evidence, members, True, command.has_other_subcommands)


def features(project: Project) -> Iterator[ClosedSet]:
    for package in project.index.packages.all():
        if package.features and package.is_product:
            members = {
                folded(name): Member(name, Evidence(one.path, one.line), name == "default" or name[0] == "_")
                for name, one in package.features.items()
            }
            owner = package.name.value if package.name else package.manifest
            yield ClosedSet("feature", owner, Evidence(package.manifest), members)


def folders(project: Project, names: list[str]) -> Iterator[ClosedSet]:
    """Those that have several of the names."""
    files = project.index.files
    counts = Counter(folder_of(path) for name in sorted(set(names)) for path in files.by_name.get(name, ()))
    for folder in (folder for folder, count in counts.items() if count >= FEWEST_NEIGHBOURS):
        members = {
            name: Member(name, Evidence(joined(folder, name)), True) for name in files.subfolders(folder)
        }
        for path in files.in_folder(folder):
            name = name_of(path)
            members[name] = Member(name, Evidence(path), name.startswith((".", "_", "README")))
        yield ClosedSet("file", f"{folder}/", Evidence(folder), members, is_exact=True)


def enumerations(project: Project, path: str) -> Iterator[ClosedSet]:
    """A file's enums, unions of strings, constants of one type, lists of strings, and types' properties."""
    definitions = [one for one in project.index.files.outline(path).definitions if not one.is_local]
    by_owner = grouped((one.owner or one.type, one) for one in definitions)
    for owner in definitions:
        members = {folded(one.name): one for one in _members(path, owner, by_owner.get(owner.symbol, []))}
        if members:
            is_open = bool(owner.open or (owner.bases and owner.kind != Kind.ENUM))
            yield ClosedSet(
                "member", owner.name, Evidence(path, owner.line, owner.symbol), members, False, is_open
            )


def _members(path: str, owner: Definition, inner: list[Definition]) -> list[Member]:
    value, dialect = owner.value, dialect_of(path)
    if owner.kind == Kind.ALIAS and re.fullmatch(_UNION, owner.type):
        return [
            Member(name, Evidence(path, owner.line)) for name in re.findall(r"""["']([\w-]+)""", owner.type)
        ]
    if value and value.items and all(one.shape == Shape.STRING for one in value.items):
        return [Member(one.content, Evidence(path, one.line)) for one in value.items if owner.name[0] != "_"]
    kinds = {Kind.ENUM: [Kind.ENUM_MEMBER], Kind.ALIAS: [Kind.ENUM_MEMBER, Kind.VARIABLE]}.get(owner.kind, [])
    if owner.kind == Kind.CLASS and not (dialect and dialect.record):  # which would make a section of it
        kinds = [Kind.VARIABLE, Kind.PROPERTY]
    return [
        Member(one.name, Evidence(path, one.line), _is_hidden(one, owner))
        for one in inner
        if one.kind in kinds
    ]


def _is_hidden(member: Definition, owner: Definition) -> bool:
    is_private = member.name[0] == "_" or (owner.is_public and not member.is_public)
    is_sentinel = owner.kind != Kind.CLASS and not _SENTINELS.isdisjoint(words_of(member.name)[-1:])
    return is_private or is_sentinel or bool(re.search(_HIDING, " ".join(member.decorators)))
