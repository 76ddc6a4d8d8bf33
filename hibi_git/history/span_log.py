"""A span's past before any claim was made about it, followed down from one commit to its first."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.events import Pin
from hibi_engine.model import Side
from hibi_engine.text import digest

from ..git import history
from ..git.history import Commits
from ..standing.carry import Carrier, Reading
from ..workspace import Workspace
from .edits import SpanEdit, span_edit


class SpanLog:
    """The span is pinned anew below each change, so it is followed however far it has come since."""

    def __init__(self, workspace: Workspace, commits: Commits, top: str) -> None:
        self.workspace, self.commits, self.top = workspace, commits, top
        self.snapshots, self.carrier = workspace.snapshots, Carrier(workspace.grader)
        self._touching = cache(self._find_touching)

    def edits(self, side: Side) -> Iterator[tuple[str, SpanEdit]]:
        """`side` is as it was pinned in the top commit."""
        todo = [self._read(side, self.top, self.top)]
        seen: set[str] = set()
        while todo:
            reading = todo.pop()
            if not reading.found.holds:
                continue
            path = self._descend(reading, seen)
            if not path or path[-1] in self.workspace.repo.shallow_commits:
                continue
            commit = path[-1]
            parents = self.workspace.repo.commit(commit).parents
            before = [self._read(reading.side, commit, parent) for parent in parents]
            if same := [one for one in before if one.content == reading.content]:
                todo.append(same[0])
                continue
            after = self._read(reading.side, commit, commit)
            if not after.found.holds:  # a change far from the span was passed on the way down
                todo += self._retrace(reading, path, seen)
                continue
            sources = [one for one in before if one.found.holds][:1] or before
            pinned = self._pinned(sources) or self._pinned(self._before_a_gap(reading, commit))
            todo += [self._read(old, one.commit, one.commit) for one, old in pinned]
            yield commit, span_edit(self.snapshots, pinned[0][0] if pinned else None, after)

    def _pinned(self, readings: Sequence[Reading]) -> list[tuple[Reading, Side]]:
        return [(one, side) for one in readings if (side := pin(self.workspace, one))]

    def _before_a_gap(self, reading: Reading, commit: str) -> list[Reading]:
        """A file may be deleted in one commit, and its content put elsewhere in the next."""
        repo = self.workspace.repo
        for gap in repo.commit(commit).parents[:1]:
            for earlier in repo.commit(gap).parents[:1]:
                if not all(now for _, now in self.snapshots.at(gap).changes_since(earlier).values()):
                    return [self._read(reading.side, commit, earlier)]
        return []

    def _descend(self, reading: Reading, seen: set[str]) -> list[str]:
        """The commits down to the first that has the reading's text. None where others have been."""
        touching = self._touching(reading.found.file)
        commit: str | None = reading.commit
        path = []
        while commit:
            if commit in seen:
                return []
            seen.add(commit)
            path.append(commit)
            parents: Iterable[str] = self.commits[commit][1]
            if commit in touching:
                parents = (one for one in parents if self.carrier.stands(reading, self.snapshots.at(one)))
            commit = next(iter(parents), None)
        return path

    def _retrace(self, reading: Reading, path: Sequence[str], seen: set[str]) -> list[Reading]:
        """The reading at the last commit where it holds, which stands nowhere below."""
        side = reading.side
        wrong = bisect_left(path, True, key=lambda at: not self._read(side, at, at).found.holds)
        if not wrong:
            return []
        seen.difference_update(path[wrong - 1 :])
        last = self._read(side, path[wrong - 1], path[wrong - 1])
        last.marks = dict.fromkeys(last.blobs, ((), ()))
        return [last]

    def _read(self, side: Side, base: str, commit: str) -> Reading:
        """Tracking tells a move from a twin by the base, where the side is known to have been."""
        one, snapshot = Pin(digest(repr(side)), side, base), self.snapshots.at(commit)
        return Reading(one, self.workspace.grader.match(one, snapshot), snapshot)

    def _find_touching(self, path: str) -> set[str]:
        """The commits in which the file differs from any parent's."""
        commits = set(history.touching(self.workspace.repo, self.top, path, every_branch=True))
        self.snapshots.prefetch(self.snapshots.at(one).blob(path) for one in commits)
        return commits


def pin(workspace: Workspace, reading: Reading) -> Side | None:
    """The same kind of side on the span that was found; none where there is no such span."""
    found = reading.found
    if not found.span or found.state == "ambiguous":
        return None
    text = workspace.snapshots.text(found.file, reading.blob)
    try:
        return replace(anchoring(reading.side.role).repin(reading.side, text, found), blob=reading.blob)
    except HibiError:  # the definition was there before the pinned parameter was
        return None
