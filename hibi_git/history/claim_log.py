"""One claim's life: the commits at which its verdict or its spans changed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from hibi_engine.events import Attest
from hibi_engine.standing import DRAFT, PENDING, Standing

from ..git import history
from ..standing.carry import Reading
from .edits import SpanEdit, is_there, span_edit
from .historian import Historian
from .replay import Replay
from .scope import attestations
from .span_log import Origins, pin
from .states import State, state_of
from .traces import Packed, Trace, claim_key, packed, replayed, tip_key, trace_of, unpacked

REMEMBERED_LIVES = 32
Edit = tuple[str, SpanEdit]  # a commit, and what it did
Turn = Literal["broke", "repaired", "retired", "revived"]


class Moment(NamedTuple):
    commit: str
    state: State
    turn: Turn | None
    edits: list[SpanEdit]


class Life:
    def __init__(self, checker: Historian, id: str) -> None:
        self.checker, self.id, self.snapshots = checker, id, checker.workspace.snapshots
        self.tip, self._newest = checker.snapshot.commit, attestations(checker, id)[0]
        self.commits = history.commits(self.snapshots.repo, [self.tip]) if self.tip else {}
        self.trace: Trace = {}
        self._replay: Replay | None = None
        self.moments = self._remembered() if self.tip else []  # in no order
        checker.traces.setdefault(self.tip, {})[id] = self.trace
        self.standing = checker.standing(id)
        if checker.snapshot.id == DRAFT and (draft := self._moment(DRAFT)):
            self.moments.append(draft)

    def _remembered(self) -> list[Moment]:
        checker, cache = self.checker, self.snapshots.cache
        key = tip_key(checker, self.tip) + claim_key(checker, self.id)
        lives = cache.read("lives", dict[str, tuple[Packed, list[Moment]]]) or {}
        if key in lives:
            self.trace = unpacked(checker, self.id, lives[key][0])
            return list(lives[key][1])
        moments = self._committed()
        kept = dict(list(lives.items())[1 - REMEMBERED_LIVES :])
        cache.write("lives", kept | {key: (packed(self.trace), moments)})
        return moments

    def _committed(self) -> list[Moment]:
        self._replay = replayed(self.checker, self.tip, [self.id], every_side=True)
        self.trace = trace_of(self._replay, self.id)
        since = {commit: one for commit in self._replay.cells[self.id] if (one := self._moment(commit))}
        for commit, edit in self._prehistory():
            turn: Turn | None = "broke" if self._standing(commit).broken_by == commit else None
            moment = since.setdefault(commit, Moment(commit, self._state(commit), turn, []))
            if edit not in moment.edits:
                moment.edits.append(edit)
        return list(since.values())

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        standings: dict[str, Standing] = {}
        for commit, (_, parents) in self.commits.items():
            standings[commit] = self.trace.get(commit) or (standings[parents[0]] if parents else PENDING)
        return standings

    def _standing(self, commit: str) -> Standing:
        return self.standing if commit == DRAFT else self._standings[commit]

    def _state(self, commit: str) -> State:
        time = self.checker.now if commit == DRAFT else self.snapshots.at(commit).time
        return state_of(self._standing(commit), time)

    def _parents(self, commit: str) -> Sequence[str]:
        return self.checker.snapshot.tips[:1] if commit == DRAFT else self.commits[commit][1]

    def _moment(self, commit: str) -> Moment | None:
        standing = self._standing(commit)
        parents = [parent for parent in self._parents(commit) if self._standing(parent).event]
        if commit == DRAFT:
            parents = list(self._parents(commit))
        elif not parents:
            return None
        before = [self._standing(parent) for parent in parents]
        events = [one.event for one in (*before, standing) if isinstance(one.event, Attest)]
        turn = self._turn(commit, standing, parents)
        if events:
            # The old attestation sees what the commit did. Where it has lost the span, the new one may not.
            edits = self._edits(events[0], commit, parents)
            if events[-1] is not events[0] and all(edit.change == "removed" for edit in edits):
                edits += self._edits(events[-1], commit, parents)
        else:
            edits = [] if standing.event else self._edits(self._newest, commit, parents)
        return Moment(commit, self._state(commit), turn, edits) if turn or edits else None

    def _turn(self, commit: str, standing: Standing, parents: Sequence[str]) -> Turn | None:
        state, before = state_of(standing, 0), [state_of(self._standing(p), 0) for p in parents]
        if standing.broken_by == commit:
            return "broke"
        if not before or before[0] in (state, "pending") or state == "pending":
            return None
        if any(
            was == state and self._turned_on(p, parents[0]) for p, was in zip(parents, before, strict=True)
        ):
            return None
        if state == "retired" or before[0] == "retired":
            return "retired" if state == "retired" else "revived"
        return "repaired" if state == "holding" else "broke"

    def _turned_on(self, branch: str, trunk: str) -> bool:
        """Whether the branch came by its standing itself, and did not just keep one that the trunk had."""
        while branch not in self.trace:
            branch = self._parents(branch)[0]
        return not self.snapshots.repo.descends(trunk, branch)

    def _edits(self, event: Attest, commit: str, parents: Sequence[str]) -> list[SpanEdit]:
        edits = []
        for index in [index for index, side in enumerate(event.sides) if side.quote]:
            after, *before = (self._reading(event, index, at) for at in (commit, *parents))
            is_new = all(one.content != after.content for one in before)
            if is_new and any(is_there(self.snapshots, one) for one in (after, *before[:1])):
                edits.append(span_edit(self.snapshots, next(iter(before), None), after))
        return edits

    def _reading(self, event: Attest, index: int, commit: str, afresh: bool = False) -> Reading:
        cell = self._replay.cell(self.id, commit) if self._replay and not afresh else None
        if cell and (reading := cell.readings.get((event.id, index))):
            return reading
        timeline = self.checker.timeline
        return Reading(event.sides[index], timeline.find(event, index, commit), timeline.snapshot(commit))

    def _prehistory(self) -> Iterator[Edit]:
        """Down from where the claim was first in force, or from the tip if it never was."""
        attested = {c: one.event for c, one in self.trace.items() if isinstance(one.event, Attest)}
        commit, event = next(iter(attested.items()), (self.tip, self._newest))
        commit = event.base if attested.get(event.base) is event else commit
        origins = Origins(self.checker.workspace, event, self.commits, commit)
        for index in range(len(event.sides)):
            if side := pin(self.checker.workspace, self._reading(event, index, commit, afresh=True)):
                yield from self._with_progress(origins.edits(side))

    def _with_progress(self, edits: Iterator[Edit]) -> Iterator[Edit]:
        """How many edits there are is not known until the end, so the bar shows how far down it is."""
        depths = {commit: depth for depth, commit in enumerate(reversed(self.commits))}
        waiting = next(edits, None)
        for depth in self.snapshots.console.track(depths.values(), "Following the span back"):
            while waiting and depths[waiting[0]] <= depth:
                yield waiting
                waiting = next(edits, None)
