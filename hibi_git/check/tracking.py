"""Following a side into another file, without letting a look-alike stand in for it."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from hibi_engine.anchor import anchoring
from hibi_engine.model import Finding, Side
from hibi_engine.thresholds import RENAME_SIMILARITY

from ..git import run
from ..snapshot import Snapshot, Snapshots, Unreadable
from .lineage import needs_history
from .shortlist import Row, Shortlists

Locate = Callable[[str, str, bool], Finding]  # grades one side in a path and blob; the flag is `elsewhere`

# Where copies outlive their originals. A side never moves into one of these from outside it.
_REFUGES = (
    r"(^|/)(vendor|_vendor|vendored|third[-_]?party|node_modules|site-packages|dist)/",
    r"(^|/)(tests?|__tests__|testdata|fixtures)/|(^|/)test_[^/]*\.py$|(_test|[._]spec|\.test|(?-i:Tests?))\.(?!md|rst)\w+$",
    r"(^|/)(change[-_]?logs?|changes|history|news|releases?([-_ ]?notes)?)(\.(md|mdx|rst|adoc|txt)$|$)"
    r"|(^|/)(change[-_]?logs?(\.d)?|\.changeset|release[-_]?notes)/",
)


class Tracker:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.shortlists = Shortlists(snapshots)
        self._lines = cache(self._read_lines)
        self._rewritten = cache(self._find_rewritten)

    def follow(
        self, side: Side, locate: Locate, rows: Sequence[Row], base: str, snapshot: Snapshot
    ) -> Finding | None:
        """Where among the shortlisted files the side went, if anywhere."""
        rows = [row for row in rows if row[1] not in side.twins and _may_move(side.file, row[1])]
        origin = self.snapshots.at(base if self.snapshots.repo.is_commit(base) else "")
        sightings = []
        for _, path, blob in rows:
            affinity = self._affinity(side.file, origin.blob(side.file) or side.blob, path, blob, origin)
            renamed = not snapshot.blob(side.file) and affinity[0] >= RENAME_SIMILARITY
            if (found := locate(path, blob, not renamed)).state != "orphaned":
                sightings.append((renamed, affinity, found))
        if sightings and base and not origin.commit:
            return self.follow(
                side, locate, rows, self._rewritten(side.file, side.blob, snapshot.commit), snapshot
            )
        sightings = [
            one for one in sightings if not self._is_twin(side, locate, one[2].file, origin, snapshot)
        ]
        if renames := [(affinity, found) for renamed, affinity, found in sightings if renamed]:
            return max(renames, key=lambda rename: rename[0])[1]
        findings = [found for _, _, found in sightings]
        equivalent = [found for found in findings if found.holds]
        if len(equivalent) > 1:
            rivals = tuple((found.file, found.line) for found in equivalent[1:])
            return replace(equivalent[0], state="ambiguous", rule="it is now in several files", rivals=rivals)
        return max(equivalent or findings, key=lambda found: found.confidence, default=None)

    def _is_twin(self, side: Side, locate: Locate, path: str, origin: Snapshot, snapshot: Snapshot) -> bool:
        """Whether what is in `path` was there all along, or came from another file that had its like."""
        if (before := origin.blob(path)) and locate(path, before, True).state != "orphaned":
            # A stub or a namesake that the side itself has since replaced is no twin.
            was, now = locate(path, before, True), locate(path, snapshot.blob(path), True)
            if was.holds or not now.holds:
                return True
        blob = snapshot.blob(path)
        own = self._affinity(side.file, origin.blob(side.file) or side.blob, path, blob, origin)
        for other, old in self._departed_twins(side, locate, origin, snapshot):
            theirs = self._affinity(other, old, path, blob, origin)
            if theirs >= own:
                return True
        return False

    def _departed_twins(
        self, side: Side, locate: Locate, origin: Snapshot, snapshot: Snapshot
    ) -> Iterator[tuple[str, str]]:
        family = anchoring(side.role).family
        changes = snapshot.changes_since(origin.commit).items()
        before = [(path, old) for path, (old, _) in changes if old and family(path) == family(side.file)]
        self.snapshots.prefetch(old for _, old in before)
        for missing, path, old in self.shortlists.matching(side, before):
            if not missing and locate(path, old, True).holds:
                now = snapshot.blob(path)
                if not now or locate(path, now, True).state == "orphaned":
                    yield path, old

    def _affinity(self, old_path: str, old: str, path: str, blob: str, origin: Snapshot) -> tuple[float, int]:
        """How likely a new file is to be the old one: by the lines they share, then by their paths."""
        shared_names = len(set(old_path.split("/")) & set(path.split("/")))
        if origin.blob(path):
            return 0.0, shared_names
        if old == blob:
            return 1.0, shared_names
        if origin.blob(old_path) != old:  # that version may not be in every clone, and all must agree
            return RENAME_SIMILARITY * (
                posixpath.basename(old_path) == posixpath.basename(path)
            ), shared_names
        before, after = self._lines(old_path, old), self._lines(path, blob)
        return len(before & after) / max(len(before), len(after), 1), shared_names

    def _read_lines(self, path: str, blob: str) -> frozenset[bytes]:
        try:
            return frozenset(map(bytes.strip, self.snapshots.data(path, blob).splitlines()))
        except Unreadable:
            return frozenset()

    def _find_rewritten(self, path: str, blob: str, tip: str) -> str:
        """What stands for a base that a history rewrite took away: the commit with the attested file."""
        if self.snapshots.repo.shallow_commits:
            raise needs_history(f"only history can tell whether a span of {path} moved or has a twin")
        commits = run("rev-list", tip, "--", f":(top,literal){path}").split() if tip else []
        versions = {self.snapshots.at(commit).blob(path): commit for commit in commits}
        return versions.get(blob) or next((commit for had, commit in versions.items() if had), "")


def _may_move(source: str, destination: str) -> bool:
    return all(re.search(kind, source, re.I) or not re.search(kind, destination, re.I) for kind in _REFUGES)
