"""Every claim's case in one snapshot."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.ledger import Ledger
from hibi_engine.policy import Status, Verdict, expiry
from hibi_engine.standing import PENDING, Claim, Standing
from hibi_engine.text import digest

from ..snapshot import Snapshot
from ..standing.timeline import Timeline
from ..workspace import Workspace

if TYPE_CHECKING:
    from ..standing.carry import Reader

KEPT_CHECKPOINTS = 4  # a branch, its merge base and the trunk are checked by turns


class Resolvers(Protocol):
    def grade(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        """The verdict, with the sides that have custom selectors graded."""


class Checker:
    def __init__(
        self, workspace: Workspace, ledger: Ledger, snapshot: Snapshot, resolvers: Resolvers | None = None
    ) -> None:
        self.resolvers = resolvers
        self.workspace, self.ledger, self.snapshot = workspace, ledger, snapshot
        self.timeline = Timeline(workspace.grader, snapshot, ledger.bases)
        self.tip = next(iter(snapshot.tips), "")
        self.grades_walked = 0
        self._standings: dict[str, Standing] = {}
        self._verdicts: dict[str, Verdict] = {}

    def verdicts(self, ids: Iterable[str] | None = None) -> list[Verdict]:
        ids = list(self.ledger.claims if ids is None else ids)
        self.prefetch(ids)
        verdicts = {
            id: self.verdict(id) for id in self.workspace.console.track(self.in_turn(ids), "Checking claims")
        }
        return [verdicts[id] for id in ids]

    def prefetch(self, ids: Iterable[str]) -> None:
        sides = (side for id in ids for event in self.ledger.claims[id] for side in event.sides if side.quote)
        changed = (blob for side in sides if (blob := self.snapshot.blob(side.file)) != side.blob)
        self.workspace.snapshots.prefetch(changed)

    def in_turn(self, ids: Iterable[str]) -> list[str]:
        """File by file, so that each is still in memory, parsed, for its next claim."""
        return sorted(ids, key=lambda id: self.ledger.claims[id][0].sides[-1].file)

    def verdict(self, id: str) -> Verdict:
        if id not in self._verdicts:
            verdict, resolvers = (
                self.verdict_at(self.standing(id), id, self.snapshot.id, self._now),
                self.resolvers or self.workspace.resolvers,
            )
            self._verdicts[id] = resolvers.grade(verdict, self.snapshot) if resolvers else verdict
        return self._verdicts[id]

    def claim(self, id: str) -> Claim:
        """For asking where the claim stands at the commits under the snapshot."""
        return Claim(self.ledger.claims[id], self.timeline)

    def evident(self, id: str) -> Standing | None:
        """The standing, if it is known already or needs no history."""
        if id not in self._standings and (found := self.claim(id).evident(self.snapshot.id)):
            self._standings[id] = found
        return self._standings.get(id)

    def standing(self, id: str) -> Standing:
        if id not in self._standings:
            self._standings[id] = self.standing_of(self.ledger.claims.get(id, ()))
        return self._standings[id]

    def standing_of(self, events: Sequence[ClaimEvent]) -> Standing:
        """As if these, newest first, were all of a claim's events."""
        if not events:
            return PENDING
        return Claim(events, self.timeline).evident(self.snapshot.id) or self._walk(events)

    def verdict_at(self, standing: Standing, id: str, commit: str, now: float) -> Verdict:
        event, status = standing.event, self._status(standing)
        if not isinstance(event, Attest):
            event = self._best_fit(id, commit)
        doc = self.timeline.find(event, 0, commit)
        graded = range(1, len(event.sides) if doc.holds else 0)
        code = tuple([self.timeline.find(event, index, commit) for index in graded])
        expired = bool(event.terms.ttl) and now > expiry(event.terms.ttl)
        verdict = Verdict(event, status, doc, code, standing.broken_by, expired)
        if event.terms.behavior:
            snapshot = self.timeline.snapshot(commit)
            return self.workspace.evidence.judge(verdict, self._matching(id, commit), snapshot)
        return verdict

    def _matching(self, id: str, commit: str) -> Iterator[Attest]:
        claim = self.claim(id)
        for event in claim.events:
            if isinstance(event, Attest) and event.terms.behavior and claim.matches(event, commit):
                yield event

    @cached_property
    def _now(self) -> float:
        return time.time()

    @staticmethod
    def _status(standing: Standing) -> Status:
        return (
            "in-force" if isinstance(standing.event, Attest) else "retired" if standing.event else "pending"
        )

    def _best_fit(self, id: str, commit: str) -> Attest:
        attestations = [event for event in self.ledger.claims[id] if isinstance(event, Attest)]
        present = [event for event in attestations if self.timeline.find(event, 0, commit).holds]
        whole = (
            e for e in present if all(self.timeline.saw(e, index, commit) for index in range(len(e.sides)))
        )
        return next(whole, None) or (present or attestations)[0]

    @cached_property
    def _reader(self) -> "Reader":
        from ..standing.carry import Reader

        return Reader(self.workspace.snapshots)

    def _walk(self, events: Sequence[ClaimEvent]) -> Standing:
        """Walk history down to an earlier run's checkpoint, and leave a new one."""
        from .retracing import Retracing

        claim = Claim(events, past := Retracing(self.timeline, self._reader))
        if below := self.checkpoint(events):
            claim.checkpoint, event_id, broken_by = below
            claim.known[claim.checkpoint] = Standing({e.id: e for e in claim.events}.get(event_id), broken_by)
        if claim.never_arrived(self.snapshot.id):
            claim.known.update(dict.fromkeys((self.snapshot.id, self.tip), PENDING))
        standing = claim.at(self.snapshot.id)
        self.grades_walked += past.grades
        if self.tip and self.tip != claim.checkpoint and (last := claim.known.get(self.tip)):
            self.leave_checkpoint(events, last)
        return standing

    def checkpoint(self, events: Sequence[ClaimEvent]) -> tuple[str, str, str] | None:
        saved, reaches = (
            self.workspace.checkpoints.get(self._key(events)) or [],
            self.timeline.lineage.reaches,
        )
        return next((one for one in saved if self.tip and reaches(self.tip, one[0])), None)

    def leave_checkpoint(self, events: Sequence[ClaimEvent], at_tip: Standing) -> None:
        checkpoints, key = self.workspace.checkpoints, self._key(events)
        latest = self.tip, at_tip.event.id if at_tip.event else "", at_tip.broken_by
        checkpoints.put(key, [latest, *(checkpoints.get(key) or [])[: KEPT_CHECKPOINTS - 1]])

    def _key(self, events: Sequence[ClaimEvent]) -> str:
        return digest(*(f"{event.id} {self.timeline.lineage.is_known(event.base)}" for event in events))
