"""From which commit a lifecycle event applies, and where its documents have gone since.

The event pins a digest of each document's words, and traces of how they differ from its base's. It applies
once a commit has those words, or at least half of that edit.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest

from msgspec.structs import replace

from hibi_engine.events import LifecycleEvent
from hibi_engine.gaps import without_banners
from hibi_engine.text import WORD, digest

from ..cache import Table
from ..git import history
from ..snapshot import Snapshot, Unreadable
from ..standing.timeline import Timeline

Trail = tuple[str, str]  # a document's path, and the last commit known to hold it; no path once that is taken
KEPT_TRACES = 16


def as_seen(timeline: Timeline, base: str, path: str, on_trunk: bool) -> str:
    """What a lifecycle event pins of one document."""
    snapshot = timeline.top
    origin, head = snapshot.snapshots.at(base), snapshot.snapshots.at(snapshot.commit)
    is_kept = head.blob(path) and snapshot.blob(path)
    if on_trunk and is_kept and not timeline.renames.new_path(head, snapshot, path):
        snapshot = head  # no other branch needs sparing, so it does not wait for an unfinished edit
    edit = _traces(origin, path, snapshot, path) if origin.blob(path) and snapshot.blob(path) else []
    return " ".join([_words_digest(snapshot, path), *edit])


class DocumentLife:
    """One lifecycle event in a timeline's snapshot."""

    def __init__(self, timeline: Timeline, event: LifecycleEvent) -> None:
        self.event, self.timeline, self.top, self.renames = event, timeline, timeline.top, timeline.renames
        self.base = self.top.snapshots.at(event.base if timeline.is_known(event.base) else "")
        self.seen = {path: seen.partition(" ")[0] for path, seen in event.saw}
        self.edits = {
            path: seen.split()[1:] for path, seen in event.saw if not self._is_seen(self.base, path)
        }

    def applies(self) -> bool:
        if any(self.timeline.precedes(tip, self.event.base) for tip in self.top.tips):
            return False
        return any(self._arrivals())

    def followed(self) -> LifecycleEvent | None:
        """With the paths that its documents have now. None if its own is gone and another has the name."""
        path, successor = self._place(self.event.path), self.event.successor
        successor = successor and (self._place(successor) or successor)
        return replace(self.event, path=path, successor=successor) if path else None

    def _arrivals(self) -> Iterator[Snapshot]:
        """The snapshots that hold what the event waits for, newest first."""
        if not self.edits:
            return iter([self.base])
        return (one for one in self._versions() if all(self._has_arrived(one, path) for path in self.edits))

    def _versions(self) -> Iterator[Snapshot]:
        """The snapshot, and each commit since the base that changed one of the documents."""
        top, hidden = self.top, self.base.tips
        yield top
        for tip in top.tips:
            yield top.snapshots.at(tip)
            for path in self.edits:
                for commit in history.touching(top.repo, tip, path, hidden, every_branch=True):
                    yield top.snapshots.at(commit)
                    self.timeline.parents(commit)  # fails where a shallow clone ends

    def _has_arrived(self, snapshot: Snapshot, path: str) -> bool:
        if self._is_seen(snapshot, path):
            return True
        is_later = snapshot.time >= self.event.time or self.timeline.contains(snapshot.id, self.event.base)
        if not self.seen[path] or not is_later:
            return False
        now = self._renamed(self.base, snapshot, path, self._other(path))
        if snapshot.blob(now) in ("", self.base.blob(path)):
            return False
        wanted = set(self.edits[path])
        kept = wanted and wanted.intersection(_traces(self.base, path, snapshot, now, sys.maxsize))
        return 2 * len(kept) >= len(wanted)

    def _place(self, path: str) -> str:
        top, other = self.top, self._other(path)
        if path not in self.seen or not top.commit or self._is_seen(top, path):
            return path
        start = self._start(path)
        if not self._is_seen(start, path):
            path = self._renamed(self.base, start, path, other)
        if not start.commit or start is top or self.renames.is_like(start.blob(path), top.blob(path)):
            return path
        trails: Table[Trail] = top.snapshots.cache.table("trails", Trail)
        head, key = top.snapshots.at(top.commit), f"{self.event.id} {start.commit} {top.commit} {path}"
        trail = path, (start if start.blob(path) else self.base).commit
        trail = trails.get(key) or trails.put(key, self._follow(trail, start.commit, head, other))
        return self._step(trail, head, top, other)[0]

    def _start(self, path: str) -> Snapshot:
        """Where the document was as the event's author saw it, or else nearest to that."""
        for snapshot in self._arrivals():
            if self._is_seen(snapshot, path) or self.top.repo.shallow_commits:
                break
        return snapshot

    def _follow(self, trail: Trail, since: str, tip: Snapshot, barred: str) -> Trail:
        """Commit by commit, so that a rename is seen however much is rewritten before or after it."""
        path, at = trail[0], tip.snapshots.at
        for commit in reversed(history.touching(tip.repo, tip.commit, path, [since], first_parent=True)):
            trail = self._step(trail, at(next(iter(tip.repo.commit(commit).parents), "")), at(commit), barred)
            if trail[0] != path:
                return self._follow(trail, commit, tip, barred) if trail[0] else trail
        return trail

    def _step(self, trail: Trail, before: Snapshot, after: Snapshot, barred: str) -> Trail:
        path, holder = trail
        if not path or before.blob(path) == after.blob(path):
            return trail
        last = after.snapshots.at(holder).blob(path)
        if not before.blob(path) and not self.renames.is_like(last, after.blob(path)):
            return "", ""  # not restored: another document has taken the name
        path = self._renamed(before, after, path, barred)
        return path, (after if after.blob(path) else before).commit

    def _renamed(self, before: Snapshot, after: Snapshot, path: str, barred: str) -> str:
        return self.renames.new_path(before, after, path, barred=barred) or path

    def _is_seen(self, snapshot: Snapshot, path: str) -> bool:
        return _words_digest(snapshot, path) == self.seen[path]

    def _other(self, path: str) -> str:
        """A document and its successor may be much alike, but neither is the other renamed."""
        return self.event.successor if path == self.event.path else self.event.path


def _words_digest(snapshot: Snapshot, path: str) -> str:
    return digest(*_content(snapshot, path).split()) if snapshot.blob(path) else ""


def _traces(before: Snapshot, old: str, after: Snapshot, new: str, most: int = KEPT_TRACES) -> list[str]:
    """Fingerprints of the longest words that an edit added or removed."""
    was, now = (Counter(WORD.findall(_content(*version))) for version in ((before, old), (after, new)))
    changes = [*(f"+{word}" for word in now - was), *(f"-{word}" for word in was - now)]
    return [digest(one)[:6] for one in nsmallest(most, changes, key=lambda one: (-len(one), one))]


def _content(snapshot: Snapshot, path: str) -> str:
    if not (blob := snapshot.blob(path)):
        return ""
    try:
        return without_banners(snapshot.snapshots.text(path, blob).content)
    except Unreadable:
        return blob
