"""`hibi history`: the repository's claims over time."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import median
from typing import Literal

from hibi_engine.events import Attest

from ..check.checker import Checker
from ..history import states
from ..history.scope import claims_at, needs_resolver, warn_if_shallow
from ..history.stale_periods import Period, stale_periods
from ..history.states import HOLDING, PENDING, RETIRED, STALE, STATES, Row, State
from ..history.window import By, Sample, Window
from ..results import CommitInfo, Data, Location, Result, commit_infos, iso_time
from ..standing.replay import Trace
from ..workspace import Workspace


class Options(Data, kw_only=True):
    range: str | None = None
    doc: str | None = None
    path: str | None = None
    since_date: str | None = None
    first_parent: bool = False
    by: By | None = None


class Point(Data):
    commit: str
    label: str  # the tag, week or month, or a short commit id
    date: str
    first_parent: bool  # the commit is on the tip's line of first parents
    holding: int
    stale: int
    pending: int
    retired: int


class DocumentSeries(Data):
    path: str
    claims: int
    holding: list[int]  # at each point
    stale: list[int]


class Turn(Data):
    point: int  # the index of the first point with this state
    state: State


class ClaimSeries(Data):
    assertion_id: str
    text: str
    doc: Location
    states: list[Turn]


class LeftOut(Data):
    assertion_id: str
    text: str
    doc: Location


class StaleSpell(Data):
    assertion_id: str
    broken_by: str | None  # None when a TTL ran out
    since: str  # when it reached the line of first parents
    until: str | None
    repaired_by: str | None
    seconds: int


class Breaker(Data):
    commit: str
    claims: list[str]


class HistoryResult(Result, kw_only=True):
    action: Literal["history"] = "history"
    name: str  # the repository's
    ref: str
    range: str | None
    by: By
    as_of: str  # the end of the spells that are still running
    points: list[Point]  # oldest first
    documents: list[DocumentSeries]
    claims: list[ClaimSeries]
    left_out: list[LeftOut]  # only a resolver can grade them
    breakers: list[Breaker]  # most claims first
    spells: list[StaleSpell]  # longest first
    repairs: int
    median_repair_seconds: int | None
    commits: dict[str, CommitInfo]
    saved: tuple[str, ...] = ()  # the files that --html and --svg wrote


def history(workspace: Workspace, options: Options) -> HistoryResult:
    ledger, repo = workspace.ledger(), workspace.repo
    window = Window(repo, options.range, options.since_date, options.first_parent)
    checker = Checker(workspace, ledger, workspace.snapshots.at(window.tip))
    warn_if_shallow(checker)
    ids = list(ledger.claims)
    for path, docs_only in ((options.doc, True), (options.path, False)):
        ids = ids if path is None else claims_at(checker, ids, workspace.path(path), docs_only)
    traces = checker.standings.traces(window.tip, [ledger.claim(id) for id in ids])
    traced = {claim.id: trace for claim, trace in traces.items()}
    latest = {id: _latest(checker, id, traced[id]) for id in ids}
    places = {id: _place(checker, event) for id, event in latest.items()}
    ids.sort(key=lambda id: (places[id].file, places[id].line or 0, id))
    left_out = [LeftOut(id, latest[id].text, places[id]) for id in ids if needs_resolver(latest[id])]
    ids = [id for id in ids if not needs_resolver(latest[id])]

    rows = states.rows(window.commits, {ledger.claim(id): traced[id] for id in ids})
    by = options.by or window.natural_step(next((c for c in window.line if any(rows[c])), window.tip))
    samples = window.samples(by)
    sampled = [rows[sample.commit] for sample in samples]
    now = max(window.line[window.tip], int(time.time()) if window.is_current else 0)
    found = [
        one
        for one in stale_periods(window.line, rows, [traced[id] for id in ids])
        if not one.end or one.end in window.inside
    ]
    if options.first_parent:
        found = [one._replace(broken_by=one.broken_by and one.start) for one in found]
    stale = sorted((_spell(one, ids, window, now) for one in found), key=lambda one: -one.seconds)
    repairs = [one.seconds for one in stale if one.until]
    return HistoryResult(
        name=(repo.root or repo.common_dir).name.removesuffix(".git"),
        ref=window.tip,
        range=options.range,
        by=by,
        as_of=iso_time(now),
        points=[_point(sample, rows[sample.commit], window) for sample in samples],
        documents=list(_documents([places[id].file for id in ids], sampled)),
        claims=[
            ClaimSeries(id, latest[id].text, places[id], turns)
            for id, turns in zip(ids, _turns(sampled), strict=True)
        ],
        left_out=left_out,
        breakers=_breakers([one for one in found if one.start in window.inside], ids),
        spells=stale,
        repairs=len(repairs),
        median_repair_seconds=int(median(repairs)) if repairs else None,
        commits=commit_infos(repo, [commit for one in stale for commit in (one.broken_by, one.repaired_by)]),
    )


def _latest(checker: Checker, id: str, trace: Trace) -> Attest:
    """The attestation that was last in force, or else the newest."""
    events = (standing.event for standing in reversed(trace.values()))
    return next(
        (event for event in events if isinstance(event, Attest)), checker.ledger.claim(id).attestations[0]
    )


def _place(checker: Checker, event: Attest) -> Location:
    found = checker.timeline.find(event, 0, checker.snapshot.id)
    return Location(found.file, found.line or None)


def _point(sample: Sample, row: Row, window: Window) -> Point:
    counts = map(row.count, (HOLDING, STALE, PENDING, RETIRED))
    return Point(sample.commit, sample.label, iso_time(sample.time), sample.commit in window.line, *counts)


def _documents(paths: Sequence[str], rows: Sequence[Row]) -> Iterator[DocumentSeries]:
    end, distinct = 0, set(rows)
    for path, claims in groupby(paths):
        start, end = end, end + len(list(claims))
        counts: list[Mapping[Row, int]] = [
            {row: row.count(state, start, end) for row in distinct} for state in (HOLDING, STALE)
        ]
        yield DocumentSeries(path, end - start, *([by_row[row] for row in rows] for by_row in counts))


def _turns(rows: Sequence[Row]) -> list[list[Turn]]:
    turns = [[Turn(0, STATES[state])] for state in rows[0]]
    for point in range(1, len(rows)):
        for number in states.differences(rows[point - 1], rows[point]):
            turns[number].append(Turn(point, STATES[rows[point][number]]))
    return turns


def _spell(period: Period, ids: Sequence[str], window: Window, now: int) -> StaleSpell:
    since, until = window.line[period.start], window.line.get(period.end, now)
    ended = iso_time(until) if period.end else None
    return StaleSpell(
        ids[period.claim], period.broken_by or None, iso_time(since), ended, period.end or None, until - since
    )


def _breakers(found: Sequence[Period], ids: Sequence[str]) -> list[Breaker]:
    broke: defaultdict[str, set[str]] = defaultdict(set)
    for period in found:
        broke[period.broken_by].add(ids[period.claim])
    ranked = sorted(broke.items(), key=lambda item: (-len(item[1]), item[0]))
    return [Breaker(commit, sorted(claims)) for commit, claims in ranked if commit]
