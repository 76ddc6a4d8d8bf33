"""A snapshot and the commits under it, as the in-force rule asks about them."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from functools import cache
from itertools import tee

from hibi_engine.events import ClaimEvent
from hibi_engine.model import Match, Side
from hibi_engine.standing import DRAFT

from ..match.grader import Grader
from ..snapshot import Snapshot
from .lineage import Lineage


class Timeline:
    def __init__(self, grader: Grader, snapshot: Snapshot, bases: Collection[str]) -> None:
        self.grader, self.top = grader, snapshot
        self.lineage = Lineage(snapshot.repo, snapshot.snapshots.cache, snapshot.tips, bases)
        self.last_change = self.lineage.last_change
        self._shared_walk = cache(lambda *question: tee(self._walk_versions(*question))[0])

    def snapshot(self, commit: str) -> Snapshot:
        return self.top if commit == self.top.id else self.top.snapshots.at(commit)

    def find(self, event: ClaimEvent, index: int, commit: str) -> Match:
        return self.grader.find(event, index, self.snapshot(commit))

    def at_home(self, event: ClaimEvent, index: int, commit: str) -> Match:
        return self.grader.at_home(event, index, self.snapshot(commit))

    def saw(self, event: ClaimEvent, index: int, commit: str) -> bool:
        return self.grader.saw(event, index, self.snapshot(commit))

    def parents(self, commit: str) -> Sequence[str]:
        return self.top.tips if commit == DRAFT else self.lineage.parents(commit)

    def time(self, commit: str) -> int:
        return self.snapshot(commit).time

    def had_sentence(self, event: ClaimEvent, commit: str) -> bool:
        return self.is_in_base(event, event.sides[0]) and self.contains(commit, event.base)

    def is_in_base(self, event: ClaimEvent, side: Side) -> bool:
        """Whether the event's base has the very file that the side was attested in."""
        is_known = bool(side.blob) and self.lineage.is_known(event.base)
        return is_known and self.snapshot(event.base).blob(side.file) == side.blob

    def far_end(self, events: Sequence[ClaimEvent], commit: str, bases: Collection[str], stop: str) -> str:
        return commit

    def versions(
        self, commit: str, paths: frozenset[str], bases: frozenset[str], stop: str = ""
    ) -> Iterator[str]:
        """The claims of one document ask the same, and most stop early, so they share one lazy walk."""
        return copy(self._shared_walk(commit, paths, bases, stop))

    def _walk_versions(
        self, commit: str, paths: frozenset[str], bases: frozenset[str], stop: str
    ) -> Iterator[str]:
        todo, seen, versions = [commit], {commit}, set()
        while todo:
            current = todo.pop()
            if (version := tuple(map(self.snapshot(current).blob, paths))) not in versions:
                versions.add(version)
                yield current
            start = current if current == DRAFT else self.last_change(current, paths, bases, stop)
            if start and start != stop and not all(start == b or self.precedes(start, b) for b in bases):
                todo += (unseen := [parent for parent in self.parents(start) if parent not in seen])
                seen.update(unseen)

    def precedes(self, commit: str, base: str) -> bool:
        return commit != DRAFT and self.lineage.precedes(commit, base)

    def contains(self, commit: str, base: str) -> bool:
        commits = self.top.tips if commit == DRAFT else (commit,)
        return not base or any(self.lineage.contains(one, base) for one in commits)
