"""One claim's life: the commits at which its verdict or its spans changed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from hibi_engine.events import Attest, Pin
from hibi_engine.past import pins
from hibi_engine.standing import DRAFT, PENDING, Standing

from ..cache import Table
from ..check.checker import Checker
from ..git import history
from ..standing.carry import Reading
from ..standing.replay import Replay, Trace
from .edits import SpanEdit, is_there, span_edit
from .span_log import SpanLog, pin
from .states import State, attestation, state_of

REMEMBERED_LOGS = 32
Edit = tuple[str, SpanEdit]  # a commit, and what it did
Turn = Literal["broke", "repaired", "retired", "revived"]


class Moment(NamedTuple):
    commit: str
    state: State
    turn: Turn | None
    edits: list[SpanEdit]


class ClaimLog:
    def __init__(self, checker: Checker, id: str) -> None:
        self.checker, self.claim, self.snapshots = (
            checker,
            checker.ledger.claim(id),
            checker.workspace.snapshots,
        )
        self.tip, self._newest = checker.snapshot.commit, self.claim.attestations[0]
        self.commits = history.commits(self.snapshots.repo, [self.tip]) if self.tip else {}
        self.trace: Trace = {}
        self._replay: Replay | None = None
        self.moments = self._remembered() if self.tip else []  # in no order
        self.standing = checker.standing(id, blame=True)
        if checker.snapshot.id == DRAFT and (draft := self._moment(DRAFT)):
            self.moments.append(draft)

    def _remembered(self) -> list[Moment]:
        standings = self.checker.standings
        logs: Table[list[Moment]] = self.snapshots.cache.table("logs", list[Moment], REMEMBERED_LOGS)
        key = f"{self.tip} {standings.records.key(self.claim)}"
        if (moments := logs.get(key)) is None:
            return list(logs.put(key, self._committed()))
        self.trace = standings.traces(self.tip, [self.claim])[self.claim]
        return list(moments)

    def _committed(self) -> list[Moment]:
        self._replay, traces = self.checker.standings.replayed(self.tip, [self.claim], every_side=True)
        self.trace = traces[self.claim]
        since = {commit: one for commit in self._replay.cells[self.claim.id] if (one := self._moment(commit))}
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
        return state_of(self.claim, self._standing(commit), time)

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
        events = [event for one in (*before, standing) if (event := attestation(self.claim, one))]
        turn = self._turn(commit, standing, parents)
        if events:
            # The old attestation sees what the commit did. Where it has lost the span, the new one may not.
            edits = self._edits(events[0], commit, parents)
            if events[-1].id != events[0].id and all(edit.change == "removed" for edit in edits):
                edits += self._edits(events[-1], commit, parents)
        else:
            edits = [] if standing.event else self._edits(self._newest, commit, parents)
        return Moment(commit, self._state(commit), turn, edits) if turn or edits else None

    def _turn(self, commit: str, standing: Standing, parents: Sequence[str]) -> Turn | None:
        state, *before = (state_of(self.claim, one, 0) for one in (standing, *map(self._standing, parents)))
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
        for side in [one for one in pins(event) if one.side.quote]:
            after, *before = (self._reading(side, at) for at in (commit, *parents))
            is_new = all(one.content != after.content for one in before)
            if is_new and any(is_there(self.snapshots, one) for one in (after, *before[:1])):
                edits.append(span_edit(self.snapshots, next(iter(before), None), after))
        return edits

    def _reading(self, side: Pin, commit: str, afresh: bool = False) -> Reading:
        replay, timeline = None if afresh or commit == DRAFT else self._replay, self.checker.timeline
        if replay and (reading := (replay.cell(self.claim, commit).exact or {}).get(side.key)):
            return reading
        return Reading(side, timeline.match(side, commit), timeline.snapshot(commit))

    def _prehistory(self) -> Iterator[Edit]:
        """Down from where the claim was first in force, or from the tip if it never was."""
        attested = {c: one.event for c, one in self.trace.items() if isinstance(one.event, Attest)}
        commit, event = next(iter(attested.items()), (self.tip, self._newest))
        commit = event.base if attested.get(event.base) is event else commit
        spans = SpanLog(self.checker.workspace, self.commits, commit)
        for one in pins(event):
            if side := pin(self.checker.workspace, self._reading(one, commit, afresh=True)):
                yield from self._with_progress(spans.edits(side))

    def _with_progress(self, edits: Iterator[Edit]) -> Iterator[Edit]:
        """How many edits there are is not known until the end, so the bar shows how far down it is."""
        depths = {commit: depth for depth, commit in enumerate(reversed(self.commits))}
        waiting = next(edits, None)
        for depth in self.snapshots.console.track(depths.values(), "Following the span back"):
            while waiting and depths[waiting[0]] <= depth:
                yield waiting
                waiting = next(edits, None)
