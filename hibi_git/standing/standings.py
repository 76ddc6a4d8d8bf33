"""The one way to a claim's standing: at a snapshot, or at every commit under a tip."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hibi_engine import standing as rule
from hibi_engine.demands import Claim
from hibi_engine.events import Pin
from hibi_engine.past import is_as_seen, pins
from hibi_engine.standing import DRAFT, PENDING, Standing

from ..git.history import needs_history
from .records import Record, Records, unpack
from .timeline import Timeline, is_in

if TYPE_CHECKING:
    from .replay import Replay, Trace
    from .replays import Replays

FIRST_DEPTH = 4  # in first parents
DEEPER = 2  # how many times as deep each next try goes
FEW_CLAIMS = 8  # so few are graded at each depth, without a hint that they hold there


class Standings:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline, self.records = timeline, Records(timeline)

    def evident(self, claim: Claim) -> Standing | None:
        """The standing in the snapshot, if that needs no history."""
        if not claim.events:
            return PENDING
        return None if self._is_behind(claim) else rule.evident(claim, self.timeline.top.id, self.timeline)

    def find(self, claims: Sequence[Claim], blame: bool) -> list[Standing]:
        """The standings in the snapshot of claims that are not evident there.

        Without `blame`, a stale claim may have UNBLAMED in place of the commit that broke it.
        """
        timeline = self.timeline
        at_tips = {tip: self.at_commit(tip, claims, blame) for tip in timeline.top.tips}
        found: list[Standing] = []
        for claim in claims:
            parents = {tip: standings[claim] for tip, standings in at_tips.items()}
            if timeline.top.id != DRAFT or self._is_behind(claim):
                found += parents.values()
            else:
                found.append(rule.decide(claim, DRAFT, parents, timeline))
        return found

    def at_commit(self, tip: str, claims: Sequence[Claim], blame: bool) -> dict[Claim, Standing]:
        found = {claim: known for claim in claims if (known := self._known(claim, tip, blame))}
        for cut, group in self._cuts(tip, claims, found):
            replay = self._replays.run(tip, group, cut)
            for claim in group:
                if standing := self._replays.outcome(replay, claim):
                    found[claim] = standing
                    self.records.add(claim, tip, standing, None)
        if len(found) < len(set(claims)):
            raise needs_history("a verdict depends on commits that it lacks")
        return found

    def traces(self, tip: str, claims: Sequence[Claim]) -> "dict[Claim, Trace]":
        """Where each claim's standing changed, in all the history under the tip."""
        traces: dict[Claim, Trace] = {}
        groups: defaultdict[str, dict[Claim, Trace]] = defaultdict(dict)
        for claim in claims:
            if record := next((one for one in self.records.under(claim, tip) if one.trace is not None), None):
                groups[record.commit][claim] = {at: unpack(claim, one) for at, one in record.trace or ()}
        traces.update(groups.pop(tip, {}))
        for cut, earlier in groups.items():
            traces.update(self._traced(self._replays.run(tip, list(earlier), cut), earlier))
        if rest := [claim for claim in claims if claim not in traces]:
            traces.update(self.replayed(tip, rest)[1])
        return traces

    def replayed(
        self, tip: str, claims: Sequence[Claim], every_side: bool = False
    ) -> "tuple[Replay, dict[Claim, Trace]]":
        """A replay of all the history under the tip, and the claims' traces."""
        replay = self._replays.run(tip, claims, "", every_side)
        traces = self._traced(replay, {claim: {} for claim in claims})
        if len(traces) < len(claims):
            raise needs_history("a verdict depends on commits that it lacks")
        return replay, traces

    def _known(self, claim: Claim, tip: str, blame: bool) -> Standing | None:
        """The standing at a commit, if that needs no replay."""
        timeline = self.timeline
        if standing := rule.evident(claim, tip, timeline):
            return standing
        records = list(self.records.under(claim, tip))
        if records and records[0].commit == tip:
            return unpack(claim, records[0].standing)
        if not blame and rule.lasts(claim) and self._has_been_in_force(claim, tip, records):
            return rule.lasting(claim, tip, timeline)
        return None

    def _has_been_in_force(self, claim: Claim, tip: str, records: Sequence[Record]) -> bool:
        """Whether the newest event is known to have been, at or after its base."""
        timeline, newest = self.timeline, claim.events[0]
        for record in records:
            is_alone = len(claim.events) == 1
            if record.standing[0] == newest.id and (
                is_alone or timeline.contains(record.commit, newest.base)
            ):
                return True
        return timeline.contains(tip, newest.base) and is_as_seen(newest, newest.base, timeline)

    def _cuts(
        self, tip: str, claims: Sequence[Claim], found: dict[Claim, Standing]
    ) -> Iterator[tuple[str, list[Claim]]]:
        """Commits from which to replay some of the claims that are still not `found`, nearest first.

        A replay from a cut may fail to tell, where a branch reaches below it. The last has no cut.
        """
        recorded: defaultdict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            if claim not in found and (record := next(self.records.under(claim, tip), None)):
                recorded[record.commit].append(claim)
        yield from recorded.items()

        timeline, depth, unborn = self.timeline, FIRST_DEPTH, set[Claim]()
        while (rest := [one for one in claims if one not in found and one not in unborn]) and (
            cut := timeline.repo.peel(f"{tip}~{depth}")
        ):
            unborn.update(claim for claim in rest if rule.is_unborn(claim, cut, timeline))
            likely = [claim for claim in rest if claim not in unborn]
            if depth > FIRST_DEPTH and len(likely) > FEW_CLAIMS:
                likely = [claim for claim in likely if self._is_quoted(claim, tip, cut)]
            if group := [claim for claim in likely if rule.evident(claim, cut, timeline)]:
                yield cut, group
            depth *= DEEPER
        if rest := [claim for claim in claims if claim not in found]:
            yield "", rest

    def _is_quoted(self, claim: Claim, tip: str, commit: str) -> bool:
        """Whether the commit has the very text of some attestation: a cheap hint that the claim holds."""
        snapshot = self.timeline.snapshot(commit)

        def has(pin: Pin, text: str) -> bool:
            if is_in(pin.side, snapshot):
                return True
            path = pin.side.file if snapshot.blob(pin.side.file) else self.timeline.match(pin, tip).file
            return (file := snapshot.readable(path)) is not None and text in file.content

        return any(
            all(has(pin, pin.side.quote.exact) for pin in pins(event) if pin.side.quote)
            for event in claim.attestations
        )

    def _traced(self, replay: "Replay", earlier: "dict[Claim, Trace]") -> "dict[Claim, Trace]":
        """The earlier traces, extended by the replay. A claim of which it cannot tell is left out."""
        traces = {}
        for claim, trace in earlier.items():
            if (more := self._replays.trace(replay, claim)) is not None:
                traces[claim] = trace | more
                standing = replay.cell(claim, replay.graph.tip).standing
                self.records.add(claim, replay.graph.tip, standing, traces[claim])
        return traces

    def _is_behind(self, claim: Claim) -> bool:
        """Whether the snapshot is a checkout from before one of the events, with the claim's files unedited.

        It then stands as its commit does, though a new commit there would not be before the event.
        """
        timeline, top = self.timeline, self.timeline.top
        if top.id != DRAFT or len(top.tips) != 1 or not timeline.ancestry.precedes_any(top.tips[0]):
            return False
        if not any(timeline.precedes(top.tips[0], event.base) for event in claim.events):
            return False
        every = [pin for event in claim.events for pin in pins(event)]
        files = {file for pin in every for file in (pin.side.file, timeline.match(pin, top.tips[0]).file)}
        return all(top.blob(file) == timeline.blob(file, top.tips[0]) for file in files)

    @cached_property
    def _replays(self) -> "Replays":
        from .replays import Replays  # a check in which every claim holds needs none of it

        return Replays(self.timeline, self.records)
