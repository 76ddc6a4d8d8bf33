"""Which files are worth parsing in the search for a side that left its own."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from heapq import merge, nsmallest
from itertools import chain, islice
from typing import Literal, NamedTuple

from hibi_engine.anchor import anchoring
from hibi_engine.languages import can_become
from hibi_engine.model import Role, Side
from hibi_engine.path_kinds import PathKind, refuges
from hibi_engine.text import WORD
from hibi_engine.thresholds import MAX_FULL_MATCHES, MAX_PARTIAL_MATCHES, MISSING_CLUES

from ..cache import Table
from ..snapshot import Snapshot, Snapshots
from .file_search import Listing, Words, tails

Row = tuple[int, str, str]  # how many clues the file lacks, its path and its blob
Answer = tuple[str, list[Row]]  # a commit, and the rows at that commit
# Where the side may be now; or, as they were in the base, files with a duplicate, or identical ones.
Wanted = Literal["destinations", "sources", "copies"]
IDENTICAL = -1  # in place of a count: the file is the side's own, byte for byte

_DIFFED_BEFORE_LISTING = 50_000  # paths; comparing so many costs about as much as reading every file
_TELLING_WORDS = 32
_TOO_COMMON = 1000  # files; what so many share adds nothing once a few have stood out


class _Scope(NamedTuple):
    """The files that a side can have gone to. Many sides share one."""

    listing: Listing
    origin: Snapshot
    snapshot: Snapshot
    refuges: frozenset[PathKind]

    def admits(self, path: str) -> bool:
        return self.origin.blob(path) != self.snapshot.blob(path) and refuges(path) <= self.refuges


class Shortlists:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.memo: Table[Answer] = snapshots.cache.table("shortlists", Answer)
        self._words = Words(snapshots)
        self.words = self._words.of
        self._latest: dict[str, Answer] = {}
        self._diffed: dict[Snapshot, dict[str, int]] = defaultdict(dict)
        self._listing = lru_cache(64)(self._list)
        self._by_clues, self._by_name = lru_cache(64)(_by_clues), lru_cache(64)(_by_name)
        self._telling = cache(self._read_telling)
        self.is_commit = cache(snapshots.repo.is_commit)

    def of(
        self, key: str, side: Side, base: str, snapshot: Snapshot, wanted: Wanted = "destinations"
    ) -> list[Row]:
        """The files that differ from the base, and have most of the side's words or its file's name.

        It starts from the last answer under `key`, so that the next commit costs only its own changes.
        """
        if key and snapshot.commit and snapshot.id != snapshot.commit:
            self.of(key, side, base, self.snapshots.at(snapshot.commit), wanted)
        key = key and f"{key} {base} {wanted} {not snapshot.blob(side.file):d}"
        since, known = self._latest.get(key) or (key and self.memo.get(key)) or (base, [])
        if since and not self.is_commit(since):
            since, known = base, []
        rows = known if since == snapshot.id else self._updated(side, base, since, known, snapshot, wanted)
        if key and snapshot.id == snapshot.commit:
            if key not in self._latest and since != snapshot.commit:
                self.memo.put(key, (snapshot.commit, rows))
            self._latest[key] = snapshot.commit, rows
        return rows

    def _updated(
        self, side: Side, base: str, since: str, known: list[Row], snapshot: Snapshot, wanted: Wanted
    ) -> list[Row]:
        origin, family = self.snapshots.at(base), anchoring(side.role).family(side.file)
        as_in_base = wanted != "destinations"
        start = since if as_in_base else self._affordable(snapshot, since)
        listing = self._listing(snapshot, start, side.role, family, origin if as_in_base else None)
        # A duplicate may have come from anywhere.
        scope = _Scope(listing, origin, snapshot, frozenset(PathKind) if as_in_base else refuges(side.file))
        kept = [
            row
            for row in known
            if (origin if as_in_base else snapshot).blob(row[1]) == row[2] and scope.admits(row[1])
        ]
        rows = sorted({*kept, *self._matching(side, scope, wanted)})
        rows = rows[: _count_full(rows) + MAX_PARTIAL_MATCHES]
        ranks = {path: missing for missing, path, _ in rows}
        lost_a_row = any(
            ranks.get(path, missing + 1) > missing for missing, path, _ in set(known).difference(kept)
        )
        overflows = _count_full(rows) >= MAX_FULL_MATCHES and rows != known
        if since != base and (lost_a_row or overflows):  # what was left out before may now belong
            return self._updated(side, base, base, [], snapshot, wanted)
        return [row for row in rows if row[0] == IDENTICAL] or rows

    def _matching(self, side: Side, scope: _Scope, wanted: Wanted) -> Iterator[Row]:
        files, own = scope.listing.files, scope.origin.blob(side.file) or side.blob
        ruled_out = {side.file, *(side.hints.twins if wanted == "destinations" else ())}
        identical = set(filter(scope.admits, scope.listing.by_blob.get(own, ()))) - ruled_out
        identical = {path for path in identical if side.role == "doc" or can_become(side.file, path)}
        # A folder can move without a file being read.
        if wanted == "copies" or (identical and wanted == "destinations"):
            yield from ((IDENTICAL, path, own) for path in _narrowed(side, scope.listing, identical))
            return
        partial: Iterable[Row]
        full, partial = self._by_clues(scope, anchoring(side.role).clues(side))
        is_gone = not scope.snapshot.blob(side.file)
        if is_gone:
            full = full | self._by_name(scope, tails(side.file)[-1])
        alike: set[str] = set()
        if is_gone and wanted == "destinations" and scope.origin.blob(side.file):
            # The side may have lost its words, in a file that kept most of its own under another name.
            alike, less_alike = self._by_clues(scope, self._telling(side.file, own))
            full |= alike
            partial = merge(partial, less_alike)
        yield from (
            (0, path, files[path]) for path in _narrowed(side, scope.listing, full - ruled_out, alike)
        )
        others = (row for row in partial if row[1] not in full and row[1] not in ruled_out)
        yield from islice(others, MAX_PARTIAL_MATCHES if wanted == "destinations" else 0)

    def _read_telling(self, path: str, blob: str) -> frozenset[str]:
        return frozenset(_longest(self.words(path, blob)))

    def _affordable(self, snapshot: Snapshot, since: str) -> str:
        """A superset will do. Claims with many bases share one listing rather than a diff each."""
        diffed = self._diffed[snapshot]
        if since not in diffed and sum(diffed.values()) < _DIFFED_BEFORE_LISTING:
            diffed[since] = len(snapshot.changes_since(since))
        return since if since in diffed else ""

    def _list(
        self, snapshot: Snapshot, since: str, role: Role, family: str, origin: Snapshot | None
    ) -> Listing:
        """The files that changed since a commit: as they are in `origin`, if that is given."""
        changes, family_of = snapshot.changes_since(since).items(), anchoring(role).family
        blobs = ((path, origin.blob(path) if origin else now) for path, (_, now) in changes)
        files = {path: blob for path, blob in blobs if blob}
        return Listing(self._words, files, lambda path: family_of(path) == family)


def _by_clues(scope: _Scope, clues: frozenset[str]) -> tuple[set[str], list[Row]]:
    """The files that lack no clue, and those that lack a few."""
    lacking = scope.listing.lacking(clues, int(len(clues) * MISSING_CLUES))
    rows = [
        (missing, path, scope.listing.files[path]) for path, missing in lacking.items() if scope.admits(path)
    ]
    return {path for missing, path, _ in rows if not missing}, sorted(row for row in rows if row[0])


def _by_name(scope: _Scope, name: str) -> set[str]:
    return set(filter(scope.admits, scope.listing.ending_in(name)))


def _narrowed(side: Side, listing: Listing, paths: set[str], alike: Collection[str] = ()) -> Iterable[str]:
    """A name such as `main` is in too many files. Those most like the side's own are kept."""
    if len(paths) <= MAX_FULL_MATCHES:
        return paths
    words = _longest(set(WORD.findall(side.quote.exact if side.quote else "")))
    kept: set[str] = set()
    *in_folders, by_name = map(listing.ending_in, tails(side.file))
    tests: Iterable[Collection[str]] = chain(in_folders, [alike], map(listing.having, words), [by_name])
    for passed in tests:
        if kept and len(passed) > _TOO_COMMON:
            continue
        if len(better := paths.intersection(passed) | kept) > MAX_FULL_MATCHES:
            paths = better
        else:
            kept = better
        if len(kept) == MAX_FULL_MATCHES:
            break
    if kept and len(paths) > _TOO_COMMON:
        return kept
    return [*kept, *nsmallest(MAX_FULL_MATCHES - len(kept), paths - kept)]


def _longest(words: set[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))[:_TELLING_WORDS]


def _count_full(rows: list[Row]) -> int:
    return sum(missing <= 0 for missing, _, _ in rows)
