"""A list of a closed set has a dead entry; or it lacks one, and was complete once or says that it is."""

import re
from collections.abc import Iterator

from ...spellings import folded
from ..closed_sets import ClosedSet, Member
from ..editions import excused
from ..flag_lookup import evidence_of
from ..list_binding import command_of, set_of
from ..listings import Listing, Mention, listings
from ..model import Correction, Evidence, Fact, Kind, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..sections import has_rival, judge_key
from ..traces import interface_of, traces_of

# A plain word counts in markup, as a key, or at the start of a heading or an item.
_MENTIONED = (
    r"""(?<![\w$-])(?:(?:(?<=[`"'*.])|(?<=[#*-] ))[\w-]++|[\w-]++(?= ?[=:(])|[a-z]*+[A-Z_-][\w-]++)"""
)
_MOST_SHARERS = 3  # a flag that more commands share is described once, apart from their own


def read(page: Page) -> list[Listing]:
    return page.derive(listings)


def judge(listing: Listing, project: Project) -> Iterator[Fact]:
    """A list's dead flags are for the kind `flag`."""
    closed = _flags_of(listing, project) if listing.has_flags else set_of(listing, project)
    if not closed:
        return
    if not listing.has_flags:
        facts = _entries(listing, closed, project)
        yield from excused(facts) if listing.is_about_more else facts
    yield from _missing(listing, closed, project)


def _entries(listing: Listing, closed: ClosedSet, project: Project) -> Iterator[Fact]:
    for entry in listing.entries:
        name = entry.names[0]
        if member := closed.get(name.text) or closed.get(name.text.lower()):
            yield holds(name.text, name.at, member.evidence)
        elif closed.section and "." in name.text:
            continue  # a path of keys is for the kind `setting`
        elif closed.section and has_rival(name.text, listing.names, closed.section, project):
            yield unknown(name.text, name.at, Reason.AMBIGUOUS)
        elif closed.section:
            is_sure = closed.section.is_configuration and listing.form not in ("run", "words")
            yield judge_key(name, closed.section, project, is_sure)
        else:
            yield _dead(name, closed, project, is_sure=listing.form != "words")


def _flags_of(listing: Listing, project: Project) -> ClosedSet | None:
    bound = command_of(listing, project)
    if not bound:
        return None
    command, members = bound.command, {}
    if listing.form == "help" and _is_written_by_hand(listing, command.path, project):
        return None
    listed = {folded(name.text) for entry in listing.entries for name in entry.names}
    for flag in (flag for flag in command.flags if any(len(name) > 2 for name in flag.names)):
        name = next((name for name in flag.names if folded(name) in listed), max(flag.names, key=len))
        is_common = len(interface_of(project).commands.having_any([name])) > _MOST_SHARERS
        is_hidden = flag.part.is_hidden or (is_common and flag.is_shared) or name in ("--help", "--version")
        members[name] = Member(name, evidence_of(flag), is_hidden)
    owner = next(iter(command.names), "the program")
    return ClosedSet("flag", owner, Evidence(command.path, command.part.line), members, is_exact=True)


def _is_written_by_hand(listing: Listing, path: str, project: Project) -> bool:
    """Whether the program has its help as a text, which need not give every flag."""
    names = [entry.names[-1].text for entry in listing.entries]
    lines = (traces_of(project).first(rf"\n[ \t]++(?:-\w, )?{name}\b", name, [path]) for name in names)
    return sum(map(bool, lines)) * 2 > len(names)


def _dead(name: Mention, closed: ClosedSet, project: Project, is_sure: bool) -> Fact:
    paths = interface_of(project).having(name.text)
    if closed.evidence.file in paths or (closed.noun == "file" and name.text in project.index.files.by_name):
        return unknown(name.text, name.at, Reason.IN_SOURCE)
    meant = slip_of(name.text, [member.name for member in closed.members.values()])
    message = f"{closed.owner} has no {closed.noun} {name.text}"
    fact = false(
        name.text, name.at, message, closed.evidence, correction=Correction(name.at, meant) if meant else None
    )
    is_nowhere = not paths and not traces_of(project).in_other_code(name.text)
    if is_nowhere and (meant or (is_sure and not closed.is_open and closed.noun != "file")):
        return fact
    if closed.is_open and paths:
        return unknown(name.text, name.at, Reason.OPEN)
    return in_doubt(fact, Reason.IN_SOURCE if paths else Reason.OPEN)


def _missing(listing: Listing, closed: ClosedSet, project: Project) -> Iterator[Fact]:
    listed = {folded(name.text) for entry in listing.entries for name in entry.names}
    have = {
        member.evidence
        for member in closed.members.values()
        if folded(member.name) in listed and closed.section
    }
    missing = [
        member
        for member in closed.members.values()
        if not member.is_hidden and folded(member.name) not in listed and member.evidence not in have
    ]
    if not missing:
        yield holds(closed.owner, listing.at, closed.evidence)
        return
    is_selection = listing.scope == "some" or (listing.form == "run" and closed.section is not None)
    if is_selection or len(missing) > len(listing.entries):
        yield unknown(closed.owner, listing.at, Reason.PARTIAL)
        return
    page = project.text(listing.doc)
    words = re.findall(
        r"--[\w-]+" if listing.has_flags else _MENTIONED, page.slice(listing.section) if page else ""
    )
    nearby = set(map(folded, words))
    for member in missing:
        message = f"the list lacks {member.name}, a {closed.noun} of {closed.owner}"
        fact = false(member.name, listing.at, message, member.evidence)
        if folded(member.name) in nearby:
            yield unknown(member.name, listing.at, Reason.PARTIAL)
        else:
            yield fact if listing.scope == "all" else in_doubt(fact, Reason.PARTIAL)


KIND = Kind("list", Listing, read, judge)
