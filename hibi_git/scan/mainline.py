"""A snapshot's first-parent history as numbered steps, and the step at which words entered a page."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hibi_engine.facts.wording import wording
from hibi_engine.formats import is_document

from ..git import MissingObject, history
from ..git.history import FileChange
from ..snapshot import Snapshot, Unreadable

FEWEST_MOVED_WORDS = 3  # fewer are followed only out of a file that was deleted
MOST_SOURCES = 40  # files of one commit that are searched for moved text


class Version(NamedTuple):
    step: int
    blob: str  # empty once the file is deleted


class Origin(NamedTuple):
    """Where some words were written."""

    step: int
    path: str
    is_own: bool  # False for the oldest commit of a shallow clone, which only inherited them


class Mainline:
    """Step 0 is the oldest commit. The last is the snapshot, which may be uncommitted."""

    def __init__(self, tip: Snapshot) -> None:
        self.tip, self.snapshots, repo = tip, tip.snapshots, tip.repo
        self.commits = list(history.commits(repo, tip.tips[:1], first_parent=True)) if tip.tips else []
        parents = dict(zip(self.commits[1:], self.commits, strict=False))
        changed = history.changes(repo, parents) if parents else {}
        self._changes = [self._all_files(commit) for commit in self.commits[:1]]
        self._changes += [changed.get(commit, []) for commit in parents]
        if tip.id != tip.commit:
            edits = tip.changes_since(self.commits[-1] if self.commits else "")
            self._changes.append([FileChange(path, *blobs) for path, blobs in edits.items()])
        self.last = len(self._changes) - 1
        self.versions: dict[str, list[Version]] = defaultdict(list)  # oldest first
        for step, changes in enumerate(self._changes):
            for path, _, blob in changes:
                self.versions[path].append(Version(step, blob))
        self.is_incomplete = False  # the repository lacks a file's old version
        self._wording = lru_cache(256)(lambda path, blob: wording(self.data(path, blob)))

    def _all_files(self, commit: str) -> list[FileChange]:
        return [FileChange(path, "", blob) for path, blob in self.snapshots.at(commit).files().items()]

    def commit(self, step: int) -> str:
        """Empty for what is not committed."""
        return self.commits[step] if step < len(self.commits) else ""

    def snapshot(self, step: int) -> Snapshot:
        return self.tip if step == self.last else self.snapshots.at(self.commits[step])

    def blob(self, path: str, step: int) -> str:
        versions = self.versions.get(path, [])
        count = bisect_right(versions, step, key=lambda version: version.step)
        return versions[count - 1].blob if count else ""

    def data(self, path: str, blob: str) -> bytes:
        try:
            return self.snapshots.data(path, blob)
        except Unreadable:
            return b""
        except MissingObject:
            self.is_incomplete = True
            return b""

    def prefetch(self, paths: Iterable[str]) -> None:
        """In a partial clone, get every version of the files in one go."""
        self.snapshots.prefetch(version.blob for path in paths for version in self.versions.get(path, ()))

    def has(self, path: str, blob: str, words: bytes) -> bool:
        return bool(blob) and words in self._wording(path, blob)

    def turning_point(self, path: str, text: bytes, start: int) -> int:
        """A step after `start` at which the file gained or lost the text for good, or else 0."""
        versions = [version for version in self.versions.get(path, ()) if version.blob]
        versions = versions[max(0, bisect_right(versions, start, key=lambda version: version.step) - 1) :]

        def has(version: Version) -> bool:
            return text in self.data(path, version.blob)

        if not versions or (had := has(versions[0])) == has(versions[-1]):
            return 0
        return versions[bisect_left(versions, True, key=lambda version: has(version) != had)].step

    def last_seen(self, path: str, text: bytes, start: int) -> int:
        """The step that took the text away, following it from file to file. It is 0 if none did."""
        while True:
            deleted = (one.step for one in self.versions.get(path, ()) if one.step > start and not one.blob)
            if (step := self.turning_point(path, text, start) or next(deleted, 0)) <= start:
                return 0
            ending = path.rpartition(".")[2]
            others = [one for one in self._changes[step] if one.new and one.path.endswith(ending)]
            heirs = (
                one.path
                for one in others[:MOST_SOURCES]
                if text in self.data(one.path, one.new) and text not in self.data(one.path, one.old)
            )
            path, start = next(heirs, ""), step
            if not path:
                return step

    def trail(self, path: str, words: bytes) -> list[Origin]:
        """Each file that has had the words, with the step at which it got them. The last is the origin."""
        found: list[Origin] = []
        step = self.last
        while True:
            step = self._entry(path, words, step)
            is_own = step > 0 or self.commit(0) not in self.tip.repo.shallow_commits
            found.append(Origin(step, path, is_own))
            if not (source := self._moved_from(path, words, step)):
                return found
            path, step = source, step - 1

    def _entry(self, path: str, words: bytes, last: int) -> int:
        """The step since which the file has had the words, given that it has them at `last`."""
        run: list[Version] = []
        for version in reversed(self.versions[path]):
            if version.step <= last:
                if not version.blob:
                    break
                run.append(version)
        if not run:
            return last
        self.snapshots.prefetch(version.blob for version in run)
        count = bisect_left(run, True, 1, key=lambda version: not self.has(path, version.blob, words))
        return run[count - 1].step

    def _moved_from(self, path: str, words: bytes, step: int) -> str:
        name, is_long = path.rpartition("/")[2], len(words.split()) >= FEWEST_MOVED_WORDS
        others = [
            change
            for change in self._changes[step]
            if change.old and change.path != path and (is_long or not change.new)
            if is_document(change.path) == is_document(path)
        ]
        blob = self.blob(path, step)
        others.sort(key=lambda change: (change.old != blob, not change.path.endswith(name), bool(change.new)))
        self.snapshots.prefetch(change.old for change in others[:MOST_SOURCES])
        return next((one.path for one in others[:MOST_SOURCES] if self.has(one.path, one.old, words)), "")
