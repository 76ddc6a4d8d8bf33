"""`hibi log`: one claim's life, in commits and ledger events."""

from collections.abc import Iterator, Sequence
from typing import Literal

from hibi_engine.events import Event
from hibi_engine.standing import DRAFT

from ..check.events import EventReport, event_report
from ..check.report import Reporter
from ..check.rows import VerdictRow
from ..check.select import claim_id
from ..history.checking import checker_at
from ..history.claim_log import ClaimLog, Moment, Turn
from ..history.edits import SpanEdit
from ..history.scope import warn_if_shallow
from ..history.states import Outcome, State, outcome, state_of
from ..results import Data, Result, iso_time
from ..workspace import Workspace


class CommitEntry(Data, tag="commit", tag_field="kind"):
    commit: str | None  # None for what is not committed yet
    author: str | None
    date: str | None
    subject: str | None
    state: State  # after the commit; `pending` before the claim was recorded
    turn: Turn | None
    edits: list[SpanEdit]


class EventEntry(Data, tag="event", tag_field="kind"):
    event: EventReport
    in_force_from: str | None  # the first commit at which it was in force


class LogResult(Result, kw_only=True):
    action: Literal["log"] = "log"
    ref: str | None
    claim_id: str
    state: Outcome
    verdict: VerdictRow
    entries: list[CommitEntry | EventEntry]  # newest first
    saved: tuple[str, ...] = ()  # the files that --html and --svg wrote


def log(workspace: Workspace, typed: str, ref: str | None, explain: bool, hints: bool) -> LogResult:
    checker = checker_at(workspace, ref)
    snapshot, ledger = checker.snapshot, checker.ledger
    id = claim_id(checker, typed)
    warn_if_shallow(checker)
    life = ClaimLog(checker, id)
    verdict = checker.verdict(id)
    return LogResult(
        ref=snapshot.commit or None,
        claim_id=id,
        state=outcome(state_of(life.claim, life.standing, checker.now), verdict),
        verdict=Reporter(workspace, snapshot, explain, hints).row(verdict),
        entries=list(_interleaved(life, ledger.about[id]))[::-1],
    )


def _interleaved(life: ClaimLog, events: Sequence[Event]) -> Iterator[CommitEntry | EventEntry]:
    """Oldest first. An event follows the commit where it took effect, whenever it was written."""
    commits = life.commits
    places = {commit: place for place, commit in enumerate([*commits, DRAFT])}
    starts = {one.event.id: commit for commit, one in reversed(life.trace.items()) if one.event}
    rows: list[tuple[int, int, CommitEntry | EventEntry]] = [
        (places[moment.commit], 0, _entry(life, moment)) for moment in life.moments
    ]
    place = 0
    for event in reversed(events):
        if start := starts.get(event.id):
            place = places[start]
        elif event is life.standing.event:
            place = places[DRAFT]
        else:  # never in force here, so it goes by its time, though not before an earlier event
            earlier = (places[commit] for commit, (when, _) in commits.items() if when <= event.time)
            place = max(place, max(earlier, default=0))
        rows.append((place, event.seq, EventEntry(event_report(life.checker.ledger, event), start)))
    return (entry for _, _, entry in sorted(rows, key=lambda row: row[:2]))


def _entry(life: ClaimLog, moment: Moment) -> CommitEntry:
    if moment.commit == DRAFT:
        return CommitEntry(None, None, None, None, *moment[1:])
    by = life.snapshots.repo.authorship(moment.commit)
    return CommitEntry(moment.commit, by.name, iso_time(by.time), by.subject, *moment[1:])
