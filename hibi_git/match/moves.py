"""Following a side into another file, without letting a look-alike stand in for it."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache

from msgspec.structs import replace

from hibi_engine.model import Cause, Match, Side
from hibi_engine.thresholds import COPY_SHARE, RENAME_SIMILARITY

from ..git import history
from ..git.history import needs_history
from ..snapshot import Snapshot, Snapshots, Unreadable
from .renames import Renames
from .shortlist import IDENTICAL, Row, Shortlists, Wanted

Locate = Callable[[str, str, bool], Match]  # grades one side in a path and blob; the flag is `elsewhere`
Affinity = tuple[
    float, int
]  # the share of lines, and the number of path parts, that two files have in common


class Tracker:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.shortlists = Shortlists(snapshots)
        self.renames = Renames(snapshots)
        self.lines = lru_cache(256)(self._read_lines)
        self._rewritten = cache(self._find_rewritten)

    def follow(self, key: str, side: Side, locate: Locate, base: str, snapshot: Snapshot) -> Match | None:
        """Where the side went, if anywhere. `key` names the side from one run to the next."""
        origin = self.snapshots.at(base if self.shortlists.is_commit(base) else "")
        pursuit = _Pursuit(self, key, side, locate, origin, snapshot)
        if base and not origin.commit and any(pursuit.sightings()):
            return self.follow(
                key, side, locate, self._rewritten(side.file, side.blob, snapshot.commit), snapshot
            )
        return pursuit.outcome()

    def _read_lines(self, blob: str) -> frozenset[int]:
        try:
            return frozenset(map(hash, map(bytes.strip, self.snapshots.data("", blob).split(b"\n"))))
        except Unreadable:
            return frozenset()

    def _find_rewritten(self, path: str, blob: str, tip: str) -> str:
        """What stands for a base that a history rewrite took away: the commit with the attested file."""
        if self.snapshots.repo.shallow_commits:
            raise needs_history(f"only history can tell whether a span of {path} moved or has a twin")
        commits = history.touching(self.snapshots.repo, tip, path) if tip else []
        versions = {self.snapshots.at(commit).blob(path): commit for commit in commits}
        return versions.get(blob) or next((commit for had, commit in versions.items() if had), "")


class _Pursuit:
    """The search for one side in one snapshot. `origin` is the snapshot that it was recorded on."""

    def __init__(
        self, tracker: Tracker, key: str, side: Side, locate: Locate, origin: Snapshot, snapshot: Snapshot
    ) -> None:
        self.tracker, self.key, self.side, self.locate = tracker, key, side, locate
        self.origin, self.snapshot = origin, snapshot
        self.own = origin.blob(side.file) or side.blob
        self.rows = tracker.shortlists.of(self.key, side, origin.commit, snapshot)

    def outcome(self) -> Match | None:
        findings = []
        for is_rename, found in self.sightings():
            if not self._is_twin(found):
                if is_rename:
                    return found
                findings.append(found)
        equivalent = [found for found in findings if found.holds]
        if len(equivalent) > 1:
            rivals = tuple((found.file, found.line) for found in equivalent[1:])
            return replace(equivalent[0], state="ambiguous", cause=Cause.SEVERAL_FILES, rivals=rivals)
        return max(equivalent or findings, key=lambda found: found.confidence, default=None)

    def sightings(self) -> Iterator[tuple[bool, Match]]:
        """The likeliest file first, each with whether it is the side's own under a new name."""
        is_gone = not self.snapshot.blob(self.side.file)
        affinities = {path: self._affinity(self.side.file, self.own, path) for _, path, _ in self.rows}
        for _, path, blob in sorted(self.rows, key=lambda row: affinities[row[1]], reverse=True):
            is_rename = is_gone and affinities[path][0] >= RENAME_SIMILARITY
            if (found := self.locate(path, blob, not is_rename)).state != "orphaned":
                yield is_rename, found

    def _is_twin(self, found: Match) -> bool:
        """Whether what was found was there all along, or came from another file that had its like."""
        path = found.file
        if self._is_copy_of_home(path):
            return True
        if (before := self.origin.blob(path)) and (
            was := self.locate(path, before, True)
        ).state != "orphaned":
            # A stub or a namesake that the side itself has since replaced is no twin.
            return was.holds or not found.holds or self._has_other_source(path)
        return self._has_other_source(path)

    def _is_copy_of_home(self, path: str) -> bool:
        """The halves of a split file differ. An old edition, kept beside the file, has all that it has."""
        old, home = self.origin.blob(self.side.file), self.snapshot.blob(self.side.file)
        if not (old and home) or self.origin.blob(path):
            return False
        before, lines = (
            self.tracker.lines(old),
            self.tracker.lines(self.snapshot.blob(path)),
        )
        kept = before & self.tracker.lines(home)
        return len(kept) > RENAME_SIMILARITY * len(before) and len(kept & lines) >= COPY_SHARE * len(kept)

    def _has_other_source(self, path: str) -> bool:
        own = self._affinity(self.side.file, self.own, path)
        if own[0] < RENAME_SIMILARITY and any(map(self._has_left, self.side.hints.twins)):
            return True
        return any(
            self._affinity(other, old, path) >= own
            and self.locate(other, old, True).holds
            and self._has_left(other)
            for _, other, old in self._former_holders
        )

    def _has_left(self, path: str) -> bool:
        blob = self.snapshot.blob(path)
        return not blob or self.locate(path, blob, True).state == "orphaned"

    @cached_property
    def _former_holders(self) -> list[Row]:
        """The files that have changed since the origin, and may have held a twin there."""
        wanted: Wanted = "copies" if self.rows[0][0] == IDENTICAL else "sources"
        return self.tracker.shortlists.of(self.key, self.side, self.origin.commit, self.snapshot, wanted)

    def _affinity(self, old_path: str, old: str, path: str) -> Affinity:
        """How likely a new file is to be the old one."""
        old_parts, parts, blob = old_path.split("/"), path.split("/"), self.snapshot.blob(path)
        shared_names = len(set(old_parts) & set(parts))
        if self.origin.blob(path):
            return 0.0, shared_names
        if old == blob:
            return 1.0, shared_names
        if self.origin.blob(old_path) != old:  # that version may not be in every clone, and all must agree
            return RENAME_SIMILARITY * (old_parts[-1] == parts[-1]), shared_names
        return self.tracker.renames.likeness(old, blob), shared_names
