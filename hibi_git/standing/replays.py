"""Setting replays up, and reading their results."""

from collections.abc import Sequence

from hibi_engine import standing as rule
from hibi_engine.demands import Claim
from hibi_engine.standing import PENDING, Standing

from ..git import history
from .confirm import run_confirmed
from .graph import MISSING, Graph
from .records import Records, unpack
from .replay import Replay, Trace
from .step import UNKNOWN
from .timeline import Timeline


class Replays:
    def __init__(self, timeline: Timeline, records: Records) -> None:
        self._timeline, self._records = timeline, records
        self._changes: dict[str, list[str]] = {}

    def run(self, tip: str, claims: Sequence[Claim], cut: str, every_side: bool = False) -> Replay:
        """From the cut to the tip. With no cut, from where the claims begin."""
        timeline = self._timeline
        graph = Graph(timeline.repo, tip, {event.base for claim in claims for event in claim.events}, cut)
        unread = {
            commit: parents[0]
            for commit, parents in graph.parents.items()
            if commit not in self._changes and parents and parents[0] != MISSING
        }
        if unread:
            self._changes.update(history.changed_paths(timeline.repo, unread))

        def start(claim: Claim, commit: str) -> Standing:
            if commit == MISSING:
                return UNKNOWN
            if not cut:
                return PENDING
            if record := self._records.at(claim, commit):
                return unpack(claim, record.standing)
            return rule.evident(claim, commit, timeline) or UNKNOWN

        replay = Replay(timeline, graph, self._changes, start, every_side)
        run_confirmed(replay, claims, timeline.top.snapshots.console)
        return replay

    def outcome(self, replay: Replay, claim: Claim) -> Standing | None:
        """At the tip. None if it depends on commits below the replay's."""
        standing = replay.cell(claim, replay.graph.tip).standing
        return None if standing is UNKNOWN else standing

    def trace(self, replay: Replay, claim: Claim) -> Trace | None:
        """None if any commit's standing depends on commits below the replay's."""
        is_whole = all(cell.standing is not UNKNOWN for cell in replay.cells[claim.id].values())
        return replay.trace(claim) if is_whole else None
