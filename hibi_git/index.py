"""The code index of a snapshot. What is read from a version of a file is kept in the cache, by blob."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from hibi_engine.index import CodeIndex, SourceFiles
from hibi_engine.languages import language_of
from hibi_engine.text import Text
from hibi_engine.word_index import WordIndex

from . import parallel
from .snapshot import Snapshot, Snapshots, Unreadable

T = TypeVar("T")
_KEPT_INDEXES = 8
_FEWEST_SHARED = 40  # files; fewer are read sooner than another process starts


class Indexes:
    """The indexes of a repository's snapshots. They share what has been read, so keep one of these."""

    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.words = WordIndex()
        self._last: tuple[str, dict[str, str]] = "", {}  # a commit, and its files
        self.of: Callable[[Snapshot], CodeIndex] = lru_cache(_KEPT_INDEXES)(self._index)

    def _index(self, snapshot: Snapshot) -> CodeIndex:
        return CodeIndex(SourceFiles(self._files(snapshot), self))

    def _files(self, snapshot: Snapshot) -> dict[str, str]:
        """Commits mostly have the same files, so a listing starts from the last one."""
        commit, listed = self._last
        files = listed | {path: blob for path, (_, blob) in snapshot.changes_since(commit).items()}
        files = {path: blob for path, blob in sorted(files.items()) if blob}
        if snapshot.id == snapshot.commit and not snapshot.edited:
            self._last = snapshot.commit, files
        return files

    def text(self, path: str, blob: str) -> Text | None:
        try:
            return self.snapshots.text(path, blob)
        except Unreadable:
            return None

    def data(self, files: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        self.snapshots.prefetch(files.values())
        for path, blob in files.items():
            with suppress(Unreadable):
                yield blob, self.snapshots.data(path, blob)

    def keep(self, table: str, kind: Any, path: str, blob: str, value: object) -> None:
        """Store what `derive` would compute, for a caller that had the file parsed anyway."""
        self.snapshots.cache.table(table, kind).put(_key(path, blob), value)

    def derive(
        self, files: Mapping[str, str], table: str, read: Callable[[Text], T], kind: Any
    ) -> dict[str, T]:
        cached = self.snapshots.cache.table(table, kind)
        keys = {path: _key(path, blob) for path, blob in files.items()}
        missing = {path: files[path] for path, key in keys.items() if cached.get(key) is None}
        self.snapshots.prefetch(missing.values())

        def work(path: str) -> T | None:
            text = self.text(path, files[path])
            # A copy, so that the syntax tree goes when it has been read.
            return read(Text(path, text.content, text.blob)) if text else None

        paths, console = list(missing), self.snapshots.console
        if len(paths) < _FEWEST_SHARED:
            results: Iterable[tuple[str, T | None]] = ((path, work(path)) for path in paths)
        else:
            results = parallel.each(work, paths, kind | None, console, "Reading code")
        for path, value in results:
            if value is not None:
                cached.put(keys[path], value)
        return {path: value for path, key in keys.items() if (value := cached.get(key)) is not None}


def _key(path: str, blob: str) -> str:
    """The same bytes read differently in another language."""
    return f"{blob} {language_of(path) or path.rpartition('.')[2]}"
