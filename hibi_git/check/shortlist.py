"""Which files are worth parsing in the search for a side that left its own."""

import posixpath
from collections.abc import Iterable
from functools import cache, lru_cache

from hibi_engine.anchor import anchoring
from hibi_engine.model import Role, Side
from hibi_engine.text import WORD
from hibi_engine.thresholds import MAX_PARTIAL_MATCHES, MISSING_CLUES

from ..snapshot import Snapshot, Snapshots, Unreadable
from ..store.cache import Memo

Row = tuple[int, str, str]  # how many clues the file lacks, its path and its blob
DIFFS_BEFORE_LISTING = 8


class Shortlists:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.memo: Memo[tuple[str, list[Row]]] = Memo(snapshots.repo, "shortlists", tuple[str, list[Row]])
        self._latest: dict[str, tuple[str, list[Row]]] = {}
        self._diffed: dict[Snapshot, set[str]] = {}
        self.words = cache(self._read_words)
        self._files = lru_cache(64)(self._list_files)
        self._is_commit = cache(snapshots.repo.is_commit)

    def of(self, key: str, side: Side, base: str, snapshot: Snapshot) -> list[Row]:
        """The files that differ from the base and have most of the side's words.

        It starts from the last answer under `key`, so that the next commit costs only its own changes.
        """
        if key and snapshot.commit and snapshot.id != snapshot.commit:
            self.of(key, side, base, self.snapshots.at(snapshot.commit))
        since, rows = self._latest.get(key) or (key and self.memo.get(key)) or (base, [])
        if (since and not self._is_commit(since)) or any(
            snapshot.blob(path) != blob for _, path, blob in rows
        ):
            since, rows = base, []
        rows = _best({*rows, *self.matching(side, self._changed(side, since, snapshot), base)})
        if key and snapshot.id == snapshot.commit:
            if key not in self._latest and since != snapshot.commit:
                self.memo.put(key, (snapshot.commit, rows))
            self._latest[key] = snapshot.commit, rows
        return rows

    def matching(self, side: Side, files: Iterable[tuple[str, str]], base: str = "") -> Iterable[Row]:
        """Those of the files that have enough of the side's words, or its file's name."""
        if not (files := list(files)):
            return
        clues, name = anchoring(side.role).clues(side), "/" + posixpath.basename(side.file)
        needed = max(1, len(clues) - int(len(clues) * MISSING_CLUES))
        for path, blob in files:
            found = len(clues) if f"/{path}".endswith(name) else len(clues & self.words(path, blob))
            if (
                (found >= needed or not clues)
                and path != side.file
                and self.snapshots.at(base).blob(path) != blob
            ):
                yield len(clues) - found, path, blob

    def _changed(self, side: Side, since: str, snapshot: Snapshot) -> list[tuple[str, str]]:
        """A superset will do. Claims with many bases share one listing rather than a diff each."""
        diffed = self._diffed.setdefault(snapshot, set())
        if len(diffed) < DIFFS_BEFORE_LISTING:
            diffed.add(since)
        family = anchoring(side.role).family(side.file)
        return self._files(snapshot, since if since in diffed else "", side.role, family)

    def _list_files(self, snapshot: Snapshot, since: str, role: Role, family: str) -> list[tuple[str, str]]:
        family_of = anchoring(role).family
        changes = snapshot.changes_since(since).items()
        files = [(path, blob) for path, (_, blob) in changes if blob and family_of(path) == family]
        self.snapshots.prefetch(blob for _, blob in files)
        return files

    def _read_words(self, path: str, blob: str) -> frozenset[str]:
        try:
            content = self.snapshots.data(path, blob).decode(errors="replace")
        except Unreadable:
            return frozenset()
        return frozenset(WORD.findall(" ".join(set(content.split()))))


def _best(rows: Iterable[Row]) -> list[Row]:
    ranked = sorted(rows)
    return ranked[: sum(not missing for missing, _, _ in ranked) + MAX_PARTIAL_MATCHES]
