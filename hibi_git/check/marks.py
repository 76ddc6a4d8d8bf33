"""From which commit a lifecycle event applies, and where its documents have gone since."""

import sys
from collections.abc import Iterator

from msgspec.structs import replace

from hibi_engine.events import LifecycleEvent

from ..cache import Table
from ..snapshot import Snapshot
from .checker import Checker
from .editions import Trail, follow, is_like, renamed, step, traces, words_digest


def as_marked(snapshot: Snapshot, base: str, path: str, on_trunk: bool) -> str:
    """What a mark pins of a document: a digest of its words, then traces of how they differ from the base."""
    origin, head = snapshot.snapshots.at(base), snapshot.snapshots.at(snapshot.commit)
    if on_trunk and head.blob(path) and snapshot.blob(path) and not renamed(head, snapshot, path):
        snapshot = head  # no other branch needs sparing, so the mark does not wait for an unfinished edit
    edit = traces(origin, path, snapshot, path) if origin.blob(path) and snapshot.blob(path) else []
    return " ".join([words_digest(snapshot, path), *edit])


class Marking:
    """One mark in the checker's snapshot."""

    def __init__(self, checker: Checker, mark: LifecycleEvent) -> None:
        self.mark, self.timeline, self.top = mark, checker.timeline, checker.snapshot
        self.base = self.top.snapshots.at(mark.base if self.timeline.lineage.is_known(mark.base) else "")
        self.seen = {path: seen.partition(" ")[0] for path, seen in mark.saw}
        self.edits = {path: seen.split()[1:] for path, seen in mark.saw if not self._is_seen(self.base, path)}

    def applies(self) -> bool:
        """From the commit that holds the documents as the mark's author saw them, or as edited further."""
        if any(self.timeline.precedes(tip, self.mark.base) for tip in self.top.tips):
            return False
        return any(self._arrivals())

    def followed(self, trails: Table[Trail]) -> LifecycleEvent | None:
        """With the paths that its documents have now. None if its own is gone and another has the name."""
        path, successor = self._place(self.mark.path, trails), self.mark.successor
        successor = successor and (self._place(successor, trails) or successor)
        return replace(self.mark, path=path, successor=successor) if path else None

    def _arrivals(self) -> Iterator[Snapshot]:
        """The snapshots that hold what the mark waits for, newest first."""
        if not self.edits:
            return iter([self.base])
        commits = self.timeline.versions(self.top.id, frozenset(self.edits), frozenset({self.mark.base}))
        snapshots = map(self.timeline.snapshot, commits)
        return (one for one in snapshots if all(self._arrived(one, path) for path in self.edits))

    def _arrived(self, snapshot: Snapshot, path: str) -> bool:
        if self._is_seen(snapshot, path):
            return True
        if not self.seen[path] or snapshot.time < self.mark.time:
            return False
        now = renamed(self.base, snapshot, path, self._other(path)) or path
        if snapshot.blob(now) in ("", self.base.blob(path)):
            return False
        wanted = set(self.edits[path])
        kept = wanted and wanted.intersection(traces(self.base, path, snapshot, now, sys.maxsize))
        return 2 * len(kept) >= len(wanted)

    def _place(self, path: str, trails: Table[Trail]) -> str:
        top, other = self.top, self._other(path)
        if path not in self.seen or not top.commit or self._is_seen(top, path):
            return path
        start = self._start(path)
        if not self._is_seen(start, path):
            path = renamed(self.base, start, path, other) or path
        if not start.commit or start is top or is_like(start, top, path):
            return path
        head, key = top.snapshots.at(top.commit), f"{self.mark.id} {start.commit} {top.commit} {path}"
        trail = path, (start if start.blob(path) else self.base).commit
        trail = trails.get(key) or trails.put(key, follow(trail, start.commit, head, other))
        return step(trail, head, top, other)[0]

    def _start(self, path: str) -> Snapshot:
        """Where the document was as the mark's author saw it, or else nearest to that."""
        for snapshot in self._arrivals():
            if self._is_seen(snapshot, path) or self.top.repo.shallow_commits:
                break
        return snapshot

    def _is_seen(self, snapshot: Snapshot, path: str) -> bool:
        return words_digest(snapshot, path) == self.seen[path]

    def _other(self, path: str) -> str:
        """A document and its successor may be much alike, but neither is the other renamed."""
        return self.mark.successor if path == self.mark.path else self.mark.path
