"""Every version of every file in a snapshot's history, and when a passage got its wording."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from hibi_engine.scan.roles import role_of
from hibi_engine.scan.statements import wording

from ..snapshot import Snapshot
from .index import Index

_MIN_MOVED_WORDS = 2
_MAX_KEPT_BYTES = 1 << 14
_LOG = (
    "log --raw -c -z --root --no-abbrev --no-renames --date-order --format=%H"
    " --no-show-signature --no-relative"
)


class Edit(NamedTuple):
    commit: str  # empty when it is not committed
    path: str
    old: tuple[str, ...]  # the blob in each parent; empty where there was no file
    new: str


def read_log(snapshot: Snapshot) -> str:
    return (
        snapshot.repo.run("-c", "log.follow=false", *_LOG.split(), *snapshot.tips, "--")
        if snapshot.tips
        else ""
    )


class Versions:
    def __init__(self, index: Index, log: str) -> None:
        self.index = index
        self.of_path: dict[str, list[Edit]] = defaultdict(list)  # newest first
        self.of_commit: dict[str, list[Edit]] = defaultdict(list)
        self._origins: dict[tuple[str, str], Edit] = {}  # the first edit that made each version
        self._changes: dict[Edit, tuple[bytes, bytes]] = {}
        self.written = lru_cache(4096)(self._written)
        self._data = lru_cache(512)(index.data)
        self._wording = lru_cache(2048)(lambda path, blob: wording(index.data(path, blob)))
        self._sources = lru_cache(256)(self._find_sources)
        self._lines = lru_cache(256)(self._line)
        present = index.present
        drafts = [
            Edit("", path, (old,), new) for path, (old, new) in present.changes_since(present.commit).items()
        ]
        for edit in (*drafts, *_edits(log)):
            self.of_path[edit.path].append(edit)
            self.of_commit[edit.commit].append(edit)
            self._origins[edit.path, edit.new] = edit

    def prefetch(self, paths: Iterable[str]) -> None:
        self.index.snapshots.prefetch(edit.new for path in paths for edit in self.of_path[path])

    def before(self, edit: Edit) -> str:
        """The commit that it was made on."""
        present = self.index.present
        return present.repo.commit(edit.commit).parents[0] if edit.commit else present.commit

    def _written(self, path: str, blob: str, passage: str, name: str) -> Edit | None:
        """The edit that gave the passage its words, through merges, and moves from other files."""
        wanted = wording(passage.encode()), wording(name.encode())
        words = wanted[0].split()
        longest = max(words, key=len, default=b"")

        def has(path: str, blob: str) -> bool:
            text = self._wording(path, blob)
            return longest in text and all(part in text for part in wanted if part.strip())

        edit, visited = None, set()
        while words and (path, blob) not in visited and (line := self._lines(path, blob)):
            visited.add((path, blob))
            edit = line[max(0, bisect_left(line, True, key=lambda one: not has(one.path, one.new)) - 1)]
            sources = self._sources(edit, len(words) >= _MIN_MOVED_WORDS)
            path, blob = next((source for source in sources if has(*source)), (path, blob))
        return edit

    def touching(self, path: str, name: str, fewer: bool = False) -> Iterator[Edit]:
        """The edits, newest first, that changed a line with the name; or only those that left fewer."""
        self.prefetch([path])
        pattern = re.compile(rb"%s\b.*" % re.escape(name.encode()))

        def lines(data: bytes) -> list[bytes]:
            return [data[data.rfind(b"\n", 0, one.start()) + 1 : one.end()] for one in pattern.finditer(data)]

        for edit in self.of_path[path]:
            before, after = map(lines, self._changed(edit))
            if len(after) < len(before) if fewer else after != before:
                yield edit

    def _changed(self, edit: Edit) -> tuple[bytes, bytes]:
        """Small changes are kept, since a large file's versions are searched for many names."""
        if not (pair := self._changes.get(edit)):
            pair = _differing(self._data(edit.path, edit.old[0]), self._data(edit.path, edit.new))
            if max(map(len, pair)) <= _MAX_KEPT_BYTES:
                self._changes[edit] = pair
        return pair

    def _line(self, path: str, blob: str) -> list[Edit]:
        """The edits that led to a version, newest first, along first parents."""
        found: dict[Edit, None] = {}
        while blob and (edit := self._origins.get((path, blob))) and edit not in found:
            found[edit] = None
            blob = edit.old[0]
        return list(found)

    def _find_sources(self, edit: Edit, anywhere: bool) -> list[tuple[str, str]]:
        """Where text that is new in the edit may be from. A lone word is followed only through a rename."""
        role, name = role_of(edit.path), PurePosixPath(edit.path).stem
        others = [one for one in self.of_commit[edit.commit] if role_of(one.path) == role and one != edit]
        others = [one for one in others if anywhere or not one.new]
        others.sort(key=lambda one: (one.new != "", edit.new not in one.old, name not in one.path))
        sources = [(one.path, blob) for one in (edit, *others) for blob in one.old if blob]
        self.index.snapshots.prefetch(blob for _, blob in sources)
        return sources


def _differing(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    """Without the lines that both start with and end with."""
    view, most = memoryview(new), min(len(old), len(new))
    start = bisect_left(range(most), True, key=lambda size: not old.startswith(view[: size + 1]))
    start = old.rfind(b"\n", 0, start) + 1
    tail = bisect_left(range(most - start), True, key=lambda size: not old.endswith(view[-size - 1 :]))
    tail = len(old[len(old) - tail :].partition(b"\n")[2])
    return old[start : len(old) - tail], new[start : len(new) - tail]


def _edits(log: str) -> Iterator[Edit]:
    commit, fields = "", iter(log.split("\0"))
    for field in fields:
        if not (field := field.lstrip("\n")).startswith(":"):
            commit = field or commit
            continue
        parts = field.split()
        count = len(parts) // 2
        blobs = [
            blob if mode.lstrip(":").startswith("100") else ""
            for mode, blob in zip(parts[:count], parts[count:], strict=False)
        ]
        yield Edit(commit, next(fields), tuple(blobs[:-1]), blobs[-1])
