"""Where each claim's standing changed: replayed, confirmed by the grader, and remembered."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from hibi_engine.standing import Standing
from hibi_engine.text import digest

from ..check.checker import Checker
from ..standing.carry import Reading
from .graph import Graph
from .replay import Replay
from .step import SideKey

Trace = dict[str, Standing]  # at each commit where it is not the first parent's, oldest first
Packed = list[tuple[str, str, str]]  # commit, event, the commit that broke it
REMEMBERED_TIPS = 3


def replayed(checker: Checker, tip: str, ids: Sequence[str], every_side: bool = False) -> Replay:
    """A change far from a span can still break it: a class split in two, a move in two commits.

    So the grader confirms what was carried to the tip, and to the parents of every turn.
    """
    bases = {event.base for id in ids for event in checker.ledger.claims[id]}
    replay = Replay(checker, Graph(checker.workspace.repo, tip, bases), every_side)
    ages = defaultdict(int, zip(reversed(replay.graph.parents), count()))  # the newest are still parsed
    while ids:
        replay.run(ids)
        turns = sorted((ages[commit], commit, id) for id in ids for commit in _turns(replay, id))
        doubts = checker.workspace.console.track([turn[1:] for turn in turns], "Confirming")
        missed = {(one, id) for commit, id in doubts for one in _missed(checker, replay, id, commit)}
        for commit, id in missed:
            replay.afresh[commit].add(id)
        ids = sorted({id for _, id in missed})
    return replay


def traces(checker: Checker, tip: str, ids: Sequence[str]) -> dict[str, Trace]:
    cache, keys = checker.workspace.cache, {id: claim_key(checker, id) for id in ids}
    remembered = cache.read("traces", dict[str, dict[str, Packed]]) or {}
    stored = remembered.pop(place := tip_key(checker, tip), {})
    if missing := [id for id in ids if keys[id] not in stored]:
        replay = replayed(checker, tip, missing)
        stored.update({keys[id]: packed(trace_of(replay, id)) for id in missing})
        cache.write("traces", dict(list(remembered.items())[1 - REMEMBERED_TIPS :]) | {place: stored})
    return {id: unpacked(checker, id, stored[keys[id]]) for id in ids}


def claim_key(checker: Checker, id: str) -> str:
    is_known = checker.timeline.lineage.is_known
    return digest(*(f"{event.id} {is_known(event.base)}" for event in checker.ledger.claims[id]))


def tip_key(checker: Checker, tip: str) -> str:
    return digest(tip, *sorted(checker.workspace.repo.shallow_commits))


def packed(trace: Trace) -> Packed:
    return [(commit, event.id if event else "", broken_by) for commit, (event, broken_by) in trace.items()]


def unpacked(checker: Checker, id: str, rows: Packed) -> Trace:
    events = {event.id: event for event in checker.ledger.claims[id]}
    return {commit: Standing(events.get(event), broken_by) for commit, event, broken_by in rows}


def trace_of(replay: Replay, id: str) -> Trace:
    def before(commit: str) -> Standing:
        return replay.cell(id, next(iter(replay.graph.parents[commit]), "")).standing

    return {c: cell.standing for c, cell in replay.cells[id].items() if cell.standing != before(c)}


def _turns(replay: Replay, id: str) -> set[str]:
    """The tip, and the parents of each commit whose standing is its own."""
    commits = {replay.graph.tip}
    for commit, standing in trace_of(replay, id).items():
        parents = replay.graph.parents[commit]
        if all(replay.cell(id, parent).standing != standing for parent in parents[1:]):
            commits.update(parents, [commit])
    return commits


def _missed(checker: Checker, replay: Replay, id: str, commit: str) -> Iterator[str]:
    """For each reading that was wrongly carried to the commit, where it went wrong."""
    events = {event.id: event for event in checker.ledger.claims[id]}

    def is_wrong(key: SideKey, reading: Reading, at: str) -> bool:
        found = replay.step.grade(events[key[0]], key[1], at)
        is_back = found.span and not (reading.found.span and found.file in reading.marks)
        return found.holds != reading.found.holds or bool(is_back)

    for key, reading in replay.cell(id, commit).readings.items():
        if reading.commit != commit and is_wrong(key, reading, commit):
            path = _carriers(replay, id, key, reading, commit)
            yield path[bisect_left(path, True, key=lambda at: is_wrong(key, reading, at))]


def _carriers(replay: Replay, id: str, key: SideKey, reading: Reading, commit: str) -> list[str]:
    """The commits through which a reading came down to this one, oldest first."""
    path = []
    while commit and commit != reading.commit:
        path.append(commit)
        parents = replay.graph.parents[commit]
        if commit in replay.cells[id]:
            parents = [one for one in parents if replay.cell(id, one).readings.get(key) is reading]
        commit = next(iter(parents), "")
    return path[::-1]
