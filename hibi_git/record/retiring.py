"""What a retirement pins: what its author sees, so that it takes effect only where that is seen."""

from typing import NamedTuple

from msgspec.structs import replace

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.events import Gap
from hibi_engine.gaps import gap_words
from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict

from ..check.checker import Checker
from ..git import history
from ..snapshot import Snapshot
from .pinning import Pinner

SEARCHED_VERSIONS = 200  # of a document, for the last that had the sentence


class Seen(NamedTuple):
    """The fields of a `Retire`."""

    sides: tuple[Side, ...]
    saw: tuple[Side | bool, ...]
    gap: Gap | None


def as_seen(checker: Checker, verdict: Verdict, pinner: Pinner) -> Seen:
    """The code sides count only while the sentence holds."""
    pairs = list(zip(verdict.event.sides, (verdict.doc, *verdict.code), strict=False))
    # A side is followed from its event's base, and by this event's base it has moved already.
    sides = [
        pinner.again(side, found, verdict.id) if found.holds and found.file != side.file else side
        for side, found in pairs
    ]
    saw = [_seen(side, found, checker.snapshot) for side, found in pairs]
    return Seen(tuple(sides), tuple(saw), _gap(checker, verdict) if saw[0] is False else None)


def _seen(side: Side, found: Match, snapshot: Snapshot) -> Side | bool:
    if found.state != "changed" or not found.span or not (text := snapshot.text(found.file)):
        return found.holds
    try:
        seen = anchoring(side.role).repin(side, text, found)
    except HibiError:  # what is left of it is too slight to anchor to, but can still be compared
        seen = Side(side.role, found.file, line=found.line, quote=text.quote(found.span), position=found.span)
    return replace(seen, blob=text.blob)


def _gap(checker: Checker, verdict: Verdict) -> Gap:
    now, path = checker.snapshot, verdict.event.doc.file
    before, found = _last_with_sentence(checker, verdict) or (None, None)
    text = before.readable(found.file) if before and found else None
    if before and found:
        path = checker.timeline.renames.new_path(before, now, found.file) or found.file
    after = now.readable(path)
    return Gap(path, gap_words(text, found.span if found else None, after) if after else "")


def _last_with_sentence(checker: Checker, verdict: Verdict) -> tuple[Snapshot, Match] | None:
    pin, now, grader = verdict.event.pin(0), checker.snapshot, checker.workspace.grader
    for tip in map(now.snapshots.at, now.tips):
        if (found := grader.match(pin, tip)).span and found.state != "ambiguous":
            return tip, found
    commits = history.touching(now.repo, now.commit, pin.side.file) if now.commit else []
    for snapshot in map(now.snapshots.at, commits[:SEARCHED_VERSIONS]):
        if (found := grader.match_at_home(pin, snapshot)).span and found.state != "ambiguous":
            return snapshot, found
    return None
