"""Following a side into another file, without letting a lookalike stand in for it."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hibi_engine.model import Cause, Match, Quote, Side
from hibi_engine.path_kinds import refuges
from hibi_engine.text import WORD
from hibi_engine.thresholds import COPY_SHARE, RENAME_SIMILARITY

from ..git import history
from ..git.history import needs_history
from ..snapshot import Snapshot, Snapshots, Unreadable
from .renames import Renames
from .shortlist import IDENTICAL, Row, Shortlists, Wanted

if TYPE_CHECKING:
    from .definitions import Definitions, Lead

_FEWEST_WORDS = 2  # by which to look for a body without its name

Locate = Callable[[str, str, bool], Match]  # grades one side in a path and blob; the flag is `elsewhere`
Affinity = tuple[float, int]  # how alike two files are, and how many parts their paths share


class Tracker:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self.shortlists = Shortlists(snapshots)
        self.renames = Renames(snapshots)
        self.lines = lru_cache(256)(self._read_lines)
        self.words = lru_cache(64)(self.shortlists.words)
        self._rewritten = cache(self._find_rewritten)

    @cached_property
    def definitions(self) -> "Definitions":
        from .definitions import Definitions  # loads tree-sitter, which a moved sentence does not need

        return Definitions(self.snapshots)

    def follow(self, key: str, side: Side, locate: Locate, base: str, snapshot: Snapshot) -> Match | None:
        """Where the side went, if anywhere. `key` names the side from one run to the next."""
        origin = self.snapshots.at(base if self.shortlists.is_commit(base) else "")
        search = _Search(self, key, side, locate, origin, snapshot)
        if base and not origin.commit and any(search.candidates()):
            return self.follow(
                key, side, locate, self._rewritten(side.file, side.blob, snapshot.commit), snapshot
            )
        return search.outcome()

    def _read_lines(self, blob: str) -> frozenset[int]:
        try:
            return frozenset(map(hash, map(bytes.strip, self.snapshots.data("", blob).split(b"\n"))))
        except Unreadable:
            return frozenset()

    def _find_rewritten(self, path: str, blob: str, tip: str) -> str:
        """What stands for a base that a history rewrite took away: the commit with the attested file."""
        if self.snapshots.repo.shallow_commits:
            raise needs_history(f"only history can tell whether a span of {path} moved or has a duplicate")
        commits = history.touching(self.snapshots.repo, tip, path) if tip else []
        versions = {self.snapshots.at(commit).blob(path): commit for commit in commits}
        return versions.get(blob) or next((commit for had, commit in versions.items() if had), "")


class _Search:
    """The search for one side in one snapshot. `origin` is the snapshot that it was recorded on."""

    def __init__(
        self, tracker: Tracker, key: str, side: Side, locate: Locate, origin: Snapshot, snapshot: Snapshot
    ) -> None:
        self.tracker, self.key, self.side, self.locate = tracker, key, side, locate
        self.origin, self.snapshot = origin, snapshot
        self.own = origin.blob(side.file) or side.blob
        self.rows = tracker.shortlists.of(self.key, side, origin.commit, snapshot)

    def outcome(self) -> Match | None:
        matches = []
        for is_rename, found in self.candidates():
            if not self._is_old_duplicate(found):
                if is_rename:
                    return found
                matches.append(found)
        if lead := self._lead(bool(matches)):
            led = self._led_to(lead, matches)
            return (self._rebound() or led) if led and led.holds else led
        holding = [found for found in matches if found.holds]
        if not holding:
            return max(matches, key=lambda found: found.confidence, default=None) or self._renamed()
        rivals = [(found.file, found.line) for found in holding[1:]] or self._namesakes(holding[0])
        if rivals:
            return replace(holding[0], state="ambiguous", cause=Cause.SEVERAL_FILES, rivals=tuple(rivals))
        return self._successor() or holding[0]

    @cached_property
    def _home(self) -> str:
        """For a named definition, the file that had it, under the name that it has now."""
        if not (self.side.node and self.side.node.symbol and self.origin.blob(self.side.file)):
            return ""
        if self.snapshot.blob(self.side.file):
            return self.side.file
        ranked = ((self._affinity(self.side.file, self.own, path), path) for _, path, _ in self.rows)
        affinity, path = max(ranked, default=((0.0, 0), ""))
        return path if affinity[0] >= RENAME_SIMILARITY else ""

    def _lead(self, is_found: bool) -> "Lead | None":
        if not self._home or not self.side.node:
            return None
        # With no match to confirm or refute, only an import of this very name is worth reading.
        if not is_found and self.side.node.symbol not in self.tracker.words(
            self._home, self.snapshot.blob(self._home)
        ):
            return None
        return self.tracker.definitions.lead(self.side.node.symbol, self.own, self._home, self.snapshot)

    def _led_to(self, lead: "Lead", matches: list[Match]) -> Match | None:
        """An import settles it: the definition is where that leads, whatever other files have."""
        for path in lead.files:
            found = self.locate(path, self.snapshot.blob(path), False)
            if found.state != "orphaned" and refuges(path) <= refuges(self.side.file):
                return found
        return next((found for found in matches if lead.may_mean(found.file)), None)

    def _rebound(self) -> Match | None:
        blob = self.snapshot.blob(self._home)
        return self.tracker.definitions.rebound(self.key, self.side, self.own, self._home, blob)

    def _successor(self) -> Match | None:
        if not self._home:
            return None
        blob = self.snapshot.blob(self._home)
        return self.tracker.definitions.successor(self.key, self.side, self.own, self._home, blob)

    def _namesakes(self, found: Match) -> list[tuple[str, int]]:
        """The new files that define the name otherwise, unless that definition was elsewhere all along."""
        if not (self.side.node and self.side.node.symbol):
            return []

        def line_in(path: str, blob: str) -> int:
            return self.tracker.definitions.namesake_line(self.key, self.side, path, blob) if blob else 0

        rows = (row for row in self.rows if row[0] <= 0 and row[1] != found.file)
        lines = ((path, line_in(path, blob)) for _, path, blob in rows if not self.origin.blob(path))
        rivals = [(path, line) for path, line in lines if line and not self._is_copy_of_home(path)]
        former = self._former_holders if rivals else ()
        left = sum(
            bool(line_in(path, old)) > bool(line_in(path, self.snapshot.blob(path)))
            for _, path, old in former
        )
        return rivals if len(rivals) > left else []

    def _renamed(self) -> Match | None:
        """The one file that has gained the definition's body under another name."""
        side = self.side
        if not (side.node and side.node.symbol and side.quote) or side.node.aspect not in (
            "whole",
            "signature",
        ):
            return None
        words = set(WORD.findall(side.quote.exact)).difference(WORD.findall(side.node.symbol))
        if len(words) < _FEWEST_WORDS:
            return None
        body = replace(side, node=None, quote=Quote(" ".join(sorted(words))))
        rows = self.tracker.shortlists.of(f"{self.key} body", body, self.origin.commit, self.snapshot)
        find, gained = self.tracker.definitions.renamed_in, []
        for _, path, blob in (row for row in rows if row[0] <= 0 or not self.origin.blob(row[1])):
            found, before = find(self.key, side, path, blob), self.origin.blob(path)
            if found and not (before and find(self.key, side, path, before)):
                gained.append(found)
        return gained[0] if len(gained) == 1 else None

    def candidates(self) -> Iterator[tuple[bool, Match]]:
        """The likeliest file first, each with whether it is the side's own under a new name."""
        is_gone = not self.snapshot.blob(self.side.file)
        affinities = {path: self._affinity(self.side.file, self.own, path) for _, path, _ in self.rows}
        for _, path, blob in sorted(self.rows, key=lambda row: affinities[row[1]], reverse=True):
            is_rename = is_gone and affinities[path][0] >= RENAME_SIMILARITY
            if (found := self.locate(path, blob, not is_rename)).state != "orphaned":
                yield is_rename, found

    def _is_old_duplicate(self, found: Match) -> bool:
        """Whether what was found was there all along, or came from another file that had its like."""
        path = found.file
        if self._is_copy_of_home(path):
            return True
        if (before := self.origin.blob(path)) and (
            was := self.locate(path, before, True)
        ).state != "orphaned":
            # A stub or a namesake that the side itself has since replaced is none.
            return _says_the_same(was) or not found.holds or self._has_other_source(path)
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
            and _says_the_same(self.locate(other, old, True))
            and self._has_left(other)
            for _, other, old in self._former_holders
        )

    def _has_left(self, path: str) -> bool:
        blob = self.snapshot.blob(path)
        return not blob or self.locate(path, blob, True).state == "orphaned"

    @cached_property
    def _former_holders(self) -> list[Row]:
        """The files that have changed since the origin, and may have held a duplicate there."""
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


def _says_the_same(found: Match) -> bool:
    return found.holds or found.cause is Cause.SURROUNDINGS
