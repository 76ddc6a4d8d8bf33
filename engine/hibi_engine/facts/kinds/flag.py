"""A list of options, copied `--help` or a sentence has a wrong flag, short form or default."""

from collections.abc import Iterator

from msgspec.structs import astuple

from ..editions import excused
from ..flag_defaults import judge_default
from ..flag_lookup import FlagLookup, evidence_of
from ..list_binding import command_of
from ..listings import Entry, Listing, leading_flags, listings
from ..model import Correction, Fact, Kind, false
from ..neighbours import is_enough
from ..page import Page
from ..project import Project


class Flags(Listing, frozen=True):
    """The flags of a code span are a `run` with one entry."""


def read(page: Page) -> Iterator[Flags]:
    listed = set()
    for listing in page.derive(listings):
        if listing.has_flags:
            listed |= {name.at[0] for entry in listing.entries for name in entry.names}
            yield Flags(*astuple(listing))
    for code in (code for passage in page.passages for code in passage.code if code.text.startswith("-")):
        names = [one for one in leading_flags(code.text, code.at[0]) if one.text.startswith("--")]
        if names and names[0].at[0] not in listed:
            yield Flags(page.path, code.at, "run", (Entry(tuple(names)),), ())


def judge(listing: Flags, project: Project) -> Iterator[Fact]:
    facts = _in_sentence(listing.entries[0], project) if listing.form == "run" else _listed(listing, project)
    return excused(facts) if listing.is_about_more else facts


def _any_command(project: Project) -> FlagLookup:
    return FlagLookup(project, [])


def _in_sentence(entry: Entry, project: Project) -> Iterator[Fact]:
    """In `--q|--quiet`, one name shows the other to be the project's."""
    lookup = project.derive(_any_command)
    for name in entry.names:
        is_alias = any(name.text[1:] in flag.names for one in entry.names for flag in lookup.find(one.text))
        yield from lookup.judge(name, is_ours=is_alias)


def _listed(listing: Listing, project: Project) -> Iterator[Fact]:
    lookup = anywhere = project.derive(_any_command)
    if bound := command_of(listing, project):
        lookup = FlagLookup(project, [bound.command], " ".join(bound.command.names[:1]))
    is_exact = bool(bound and bound.is_named)
    longest = [max(entry.names, key=lambda name: len(name.text)) for entry in listing.entries]
    states = [fact.state for name in longest for fact in anywhere.judge(name)]
    is_ours = is_exact or is_enough(states.count("holds"), len(states))
    for entry, long in zip(listing.entries, longest, strict=True):
        wrong = _wrong_short_form(entry, lookup) if is_ours else None
        if wrong:
            yield wrong
        if entry.default and len(long.text) > 2 and (flags := lookup.find(long.text)):
            yield judge_default(long.text, entry.default, flags, project, is_ours)
        for name in entry.names:
            if not wrong or wrong.at != name.at:
                # A short name means little without its long one.
                is_sure = is_ours and (len(name.text) > 2 or lookup.is_closed)
                yield from lookup.judge(name, is_sure, is_exact)


def _wrong_short_form(entry: Entry, lookup: FlagLookup) -> Fact | None:
    """In `-D, --group`, where the flag's short name is another."""
    short, *longer = sorted(entry.names, key=lambda name: len(name.text))
    flags = lookup.find(longer[0].text) if len(longer) == 1 and len(short.text) == 2 else []
    if not flags or any(short.text in flag.names or flag.part.is_computed for flag in flags):
        return None
    actual = next((name for name in flags[0].names if len(name) == 2), "")
    others = lookup.find(short.text)
    is_apart = lookup.is_given(short.text) or any(
        len(flag.names) == 1 for flag in others
    )  # as in Go's `flag`
    if is_apart or not (actual or others or lookup.is_closed):
        return None
    if not actual:
        return false(short.text, short.at, f"{longer[0].text} has no short form", evidence_of(flags[0]))
    message = f"the short form of {longer[0].text} is {actual}"
    return false(
        short.text, short.at, message, evidence_of(flags[0]), correction=Correction(short.at, actual)
    )


KIND = Kind("flag", Flags, read, judge)
