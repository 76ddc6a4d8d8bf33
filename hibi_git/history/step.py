"""Asking the in-force rule about one claim at one commit, whose parents are decided."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.model import Match, Side
from hibi_engine.standing import PENDING, Claim, Standing

from ..standing.carry import Reading
from ..standing.timeline import Timeline
from .absences import Lookout
from .graph import Graph

SideKey = tuple[str, int]  # an event's id, and the index of a side


class Cell(NamedTuple):
    """A claim's standing. It lasts, from commit to commit, for as long as its readings stand."""

    standing: Standing
    readings: Mapping[SideKey, Reading]  # those that the rule consulted
    known: Mapping[SideKey, Reading]  # the latest of every side, which may no longer stand


UNBORN = Cell(PENDING, {}, {})


class _Heir(Claim):
    def start_of_run(self, commit: str, stop: str = "") -> str:
        return commit

    def _sides(self, commit: str) -> list[object]:
        # Sides only choose between parents. With one event, and one commit that broke it, there is no choice.
        events = {standing.event and standing.event.id for standing in self.known.values()}
        breaks = {standing.broken_by for standing in self.known.values()} - {""}
        return [] if len(events) == 1 and None not in events and len(breaks) <= 1 else super()._sides(commit)


class Step(Timeline):
    """The past as the rule sees it: a side that no commit has touched keeps its reading."""

    def __init__(self, timeline: Timeline, graph: Graph, every_side: bool) -> None:
        self.grader, self.top, self.lineage = timeline.grader, timeline.top, timeline.lineage
        self.graph, self.reader = graph, Lookout(timeline.top.snapshots)
        self._every_side = every_side  # of the event in force, though one is enough to show it stale
        self._commit, self._afresh = "", False
        self._parents: Mapping[str, Cell] = {}
        self._readings: dict[SideKey, Reading] = {}
        self._proofs: dict[SideKey, Reading] = {}
        self._firsts: dict[tuple[Side, str], tuple[ClaimEvent, int]] = {}

    def decide(
        self, events: Sequence[ClaimEvent], commit: str, parents: Mapping[str, Cell], afresh: bool
    ) -> Cell:
        self._commit, self._parents, self._afresh, self._readings = commit, parents, afresh, {}
        self._proofs = {}
        claim = _Heir(events, self)
        claim.known.update((parent, cell.standing) for parent, cell in parents.items())
        standing = claim.at(commit)
        if self._every_side and isinstance(standing.event, Attest):
            for index in range(len(standing.event.sides)):
                self.find(standing.event, index, commit)
        known: dict[SideKey, Reading] = {}
        for cell in reversed(list(parents.values())):
            known.update(cell.known)
        # Any change to a side can make a pending claim arrive. Otherwise only a match counts.
        lenient = standing.event and not self._every_side
        readings = self._readings | self._proofs if lenient else self._proofs | self._readings
        same = (c for c in parents.values() if c.standing == standing and c.readings == readings)
        return next(same, None) or Cell(standing, readings, known | self._readings)

    def find(self, event: ClaimEvent, index: int, commit: str) -> Match:
        key = event.id, index
        if commit != self._commit:
            carried = self._readings.get(key), self._parents[commit].known.get(key)
            standing = (
                one for one in carried[::-1] if one and self.reader.stands(one, self.snapshot(commit))
            )
            reading = next(standing, None)
            return reading.found if reading else self.grade(event, index, commit)
        if key not in self._readings:
            self._readings[key] = self._carried(key) or self._graded(event, index)
        return self._readings[key].found

    def saw(self, event: ClaimEvent, index: int, commit: str) -> bool:
        """The rule asks only to learn whether the event matches, so a no may come from any side."""
        if self.precedes(commit, event.base):
            return False
        if not isinstance(event, Attest):
            self.find(event, index, commit)
            return super().saw(event, index, commit)
        if index:
            return self._holds(event, index)
        keys = [(event.id, other) for other in range(len(event.sides))]
        for key in keys:
            if proof := self._proofs.get(key) or self._carried_proof(key):
                self._proofs[key] = proof
                return False
        # The side that failed last time is the likeliest to fail again, which spares grading the others.
        failed = [key[1] for key in keys if any(not one.found.holds for one in self._inherited(key))]
        return all(self._holds(event, other) for other in (*failed, 0))

    def _holds(self, event: Attest, index: int) -> bool:
        commit = self._commit
        found, key = self.find(event, index, commit), (event.id, index)
        if not found.holds:
            self._proofs[key] = reading = self._readings[key]
            if found.state == "changed" and not self._every_side:
                first = self._first(event, index)
                changes, _ = self.grader.changes(*first, found, self.snapshot(reading.commit))
                self._proofs[key] = self.reader.proof(reading, changes)
        return found.holds

    def precedes(self, commit: str, base: str) -> bool:
        return self.graph.precedes(commit, base)

    def _inherited(self, key: SideKey) -> list[Reading]:
        return [reading for cell in self._parents.values() if (reading := cell.known.get(key))]

    def _carried(self, key: SideKey) -> Reading | None:
        snapshot = self.snapshot(self._commit)
        standing = [one for one in self._inherited(key) if self.reader.stands(one, snapshot)]
        return standing[0] if len({one.content for one in standing}) == 1 and not self._afresh else None

    def _carried_proof(self, key: SideKey) -> Reading | None:
        snapshot, stands = self.snapshot(self._commit), self.reader.stands
        inherited = [one for cell in self._parents.values() if (one := cell.readings.get(key))]
        standing = [] if self._afresh else [one for one in inherited if stands(one, snapshot)]
        return standing[0] if standing and not any(one.found.holds for one in standing) else None

    def _first(self, event: ClaimEvent, index: int) -> tuple[ClaimEvent, int]:
        """Many claims pin the same code, which is graded for the first of them."""
        return self._firsts.setdefault((event.sides[index], event.base), (event, index))

    def grade(self, event: ClaimEvent, index: int, commit: str) -> Match:
        return super().find(*self._first(event, index), commit)

    def _graded(self, event: ClaimEvent, index: int) -> Reading:
        snapshot = self.snapshot(self._commit)
        found = self._without_search(event, index) or self.grade(event, index, snapshot.id)
        reading = self.reader.mark(event.sides[index], found, snapshot)
        for path in [path for one in self._inherited((event.id, index)) for path in one.marks]:
            self.reader.watch(reading, path, snapshot)
        return reading

    def _without_search(self, event: ClaimEvent, index: int) -> Match | None:
        """A side that has left its file needs no new search while the files that it has been in agree."""
        before = self._inherited((event.id, index))
        fates = {(one.found.file, one.found.holds or one.found.state) for one in before}
        if self._afresh or len(fates) != 1:
            return None
        (home, fate), (event, index) = fates.pop(), self._first(event, index)
        side, findings = event.sides[index], {}
        if fate == "ambiguous" or (home == side.file and fate != "orphaned"):
            return None
        for path in {path for one in before for path in one.marks}:
            there = replace(event, id=f"{event.id}.{index} {path}", sides=(replace(side, file=path),))
            findings[path] = self.at_home(there, 0, self._commit)
        found = findings.pop(home)
        is_alone = all(other.state == "orphaned" for other in findings.values())
        return found if is_alone and (found.holds or found.state) == fate else None
