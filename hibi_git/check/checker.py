"""Every claim's verdict in one snapshot."""

import time
from collections.abc import Iterable, Iterator
from typing import Protocol

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.ledger import Ledger
from hibi_engine.model import Match
from hibi_engine.past import matches, pins
from hibi_engine.policy import Status, Verdict, expiry
from hibi_engine.standing import UNBLAMED, Standing

from ..snapshot import Snapshot
from ..standing.standings import Standings
from ..standing.timeline import Timeline
from ..workspace import Workspace

LONE_SEARCHES = 8  # after so many for one claim each, and one more for every 100 claims, all are searched


class Resolvers(Protocol):
    def grade(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        """The verdict, with the sides that have custom selectors graded."""


class Checker:
    def __init__(
        self,
        workspace: Workspace,
        ledger: Ledger,
        snapshot: Snapshot,
        resolvers: Resolvers | None = None,
        blame: bool = True,
    ) -> None:
        """Without `blame`, a verdict names the commit that broke its claim only if that costs nothing."""
        self.workspace, self.ledger, self.snapshot = workspace, ledger, snapshot
        self.resolvers, self.blame = resolvers, blame
        self.timeline = Timeline(workspace.grader, snapshot, ledger.bases)
        self.standings = Standings(self.timeline)
        self.now = time.time()  # by which TTLs are judged
        self._standings: dict[str, Standing] = {}
        self._verdicts: dict[str, Verdict] = {}
        self._searches = 0

    def verdicts(self, ids: Iterable[str] | None = None, blame: bool | None = None) -> list[Verdict]:
        """Quicker than asking for each, since the claims share one reading of history."""
        ids = list(self.ledger.claims if ids is None else ids)
        blame = self.blame if blame is None else blame
        self.find(ids, blame)
        verdicts = {id: self.verdict(id, blame) for id in self._in_turn(ids)}
        return [verdicts[id] for id in ids]

    def verdict(self, id: str, blame: bool | None = None) -> Verdict:
        standing = self.standing(id, self.blame if blame is None else blame)
        if id not in self._verdicts:
            verdict = self._own_verdict(id, standing)
            self._verdicts[id] = self.resolvers.grade(verdict, self.snapshot) if self.resolvers else verdict
        return self._verdicts[id]

    def standing(self, id: str, blame: bool = False) -> Standing:
        if not self._is_found(id, blame):
            is_many = self._searches > LONE_SEARCHES + len(self.ledger.claims) // 100
            self.find([id, *self.ledger.claims] if is_many else [id], blame)
        return self._standings[id]

    def find(self, ids: Iterable[str], blame: bool = False) -> None:
        """Work out these claims' standings together, for questions about each that follow."""
        ids = [id for id in dict.fromkeys(ids) if not self._is_found(id, blame)]
        sides = (side for id in ids for event in self.ledger.claim(id).events for side in event.sides)
        changed = (
            blob for side in sides if side.quote and (blob := self.snapshot.blob(side.file)) != side.blob
        )
        self.workspace.snapshots.prefetch(changed)
        rest = []
        for id in self.workspace.console.track(self._in_turn(ids), "Checking claims"):
            claim = self.ledger.claim(id)
            if standing := self.standings.evident(claim):
                self._standings[id] = standing
            else:
                rest.append(claim)
        if rest:
            self._searches += 1
            for claim, standing in zip(rest, self.standings.find(rest, blame), strict=True):
                self._standings[claim.id] = standing
                self._verdicts.pop(claim.id, None)

    def in_force(self, id: str) -> ClaimEvent | None:
        """The event in force. An attestation comes with the demands that concurrent ones have added."""
        event, _, demands = self.standing(id)
        return self.ledger.claim(id).combined(event, demands) if isinstance(event, Attest) else event

    def matches(self, event: ClaimEvent) -> list[Match]:
        """Of all its sides. A verdict leaves the code out when the sentence does not hold."""
        return [self.timeline.match(pin, self.snapshot.id) for pin in pins(event)]

    def verdict_with(self, event: Attest, status: Status = "in-force", broken_by: str = "") -> Verdict:
        """What the snapshot's files give for an attestation, whether or not it is in force."""
        doc = self.timeline.find(event, 0, self.snapshot.id)
        graded = range(1, len(event.sides) if doc.holds else 0)
        code = tuple([self.timeline.find(event, index, self.snapshot.id) for index in graded])
        expired = bool(event.terms.ttl) and self.now > expiry(event.terms.ttl)
        verdict = Verdict(event, status, doc, code, broken_by, expired)
        if event.terms.behavior:
            matching = self._matching_with_behavior(event.subject)
            return self.workspace.evidence.judge(verdict, matching, self.snapshot)
        return verdict

    def _own_verdict(self, id: str, standing: Standing) -> Verdict:
        if isinstance(event := self.in_force(id), Attest):
            broken_by = "" if standing.broken_by == UNBLAMED else standing.broken_by
            return self.verdict_with(event, "in-force", broken_by)
        return self.verdict_with(self._best_fit(id), "retired" if event else "pending")

    def _is_found(self, id: str, blame: bool) -> bool:
        return id in self._standings and not (blame and self._standings[id].broken_by == UNBLAMED)

    def _in_turn(self, ids: list[str]) -> list[str]:
        """File by file, so that each is still in memory, parsed, for its next claim."""
        claims = self.ledger.claims
        return sorted(ids, key=lambda id: claims[id][0].sides[-1].file if id in claims else "")

    def _matching_with_behavior(self, id: str) -> Iterator[Attest]:
        for event in self.ledger.claim(id).attestations:
            if event.terms.behavior and matches(event, self.snapshot.id, self.timeline):
                yield event

    def _best_fit(self, id: str) -> Attest:
        """For a claim that is pending or retired: the attestation that says most about the snapshot."""
        attestations, timeline, commit = self.ledger.claim(id).attestations, self.timeline, self.snapshot.id
        present = [event for event in attestations if timeline.find(event, 0, commit).holds]
        whole = (event for event in present if timeline.hold(pins(event), commit))
        return next(whole, None) or (present or attestations)[0]
