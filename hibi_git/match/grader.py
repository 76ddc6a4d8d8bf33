"""What a side resolves to in a snapshot. Each version of a file is graded once, and remembered."""

from contextlib import suppress
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hibi_engine.anchor import anchoring, find
from hibi_engine.events import ClaimEvent, Pin
from hibi_engine.model import Cause, Change, Match, Node, Side

from ..cache import Table
from ..snapshot import Snapshot, Snapshots, Unreadable

if TYPE_CHECKING:
    from .moves import Tracker

Difference = tuple[tuple[Change, ...], str]


class Grader:
    def __init__(self, snapshots: Snapshots) -> None:
        self.snapshots = snapshots
        self._memo: Table[Match] = snapshots.cache.table("findings", Match)
        self._differences: Table[Difference] = snapshots.cache.table("changes", Difference)
        self._moves: Table[tuple[Match | None]] = snapshots.cache.table("moves", tuple[Match | None], kept=0)
        self._followed: dict[tuple[str, Snapshot], Match] = {}
        self._nodes: Table[Node] = snapshots.cache.table("completed", Node)
        self._has = cache(self._find_blob)

    def find(self, event: ClaimEvent, index: int, snapshot: Snapshot) -> Match:
        return self.match(event.pin(index), snapshot)

    def match(self, pin: Pin, snapshot: Snapshot) -> Match:
        """In the side's own file, or else wherever it has gone."""
        found = self.match_at_home(pin, snapshot)
        if found.state != "orphaned" or found.cause is Cause.UNREADABLE:
            return found
        if (pin.key, snapshot) not in self._followed:
            found = self._follow(pin, snapshot) or found
            snapshot.require_merged(found.file)
            self._followed[pin.key, snapshot] = found
        return self._followed[pin.key, snapshot]

    def match_at_home(self, pin: Pin, snapshot: Snapshot) -> Match:
        """In the side's own file only."""
        side = pin.side
        if not side.quote:
            return Match("unchanged", side.file, cause=Cause.NOTHING_PINNED, confidence=1.0)
        blob = snapshot.blob(side.file)
        if not blob:
            return Match("orphaned", side.file, cause=Cause.FILE_GONE)
        if blob == side.blob:
            return Match(
                "unchanged",
                side.file,
                cause=Cause.SAME_FILE,
                line=side.line,
                span=side.position,
                confidence=1.0,
            )
        snapshot.require_merged(side.file)
        return self._locate(pin, side.file, blob, False)

    def changes(self, event: ClaimEvent, index: int, found: Match, snapshot: Snapshot) -> Difference:
        return self.difference(event.pin(index), found, snapshot)

    def difference(self, pin: Pin, found: Match, snapshot: Snapshot) -> Difference:
        """How a `changed` side differs from what was recorded, and a sentence's new text."""
        blob = snapshot.blob(found.file)
        key = f"{pin.key} {blob} {found.span} {found.file} {found.cause.name}"
        if known := self._differences.get(key):
            return known
        side, text = self._completed(pin), self.snapshots.text(found.file, blob)
        now = " ".join(text.slice(found.span).split()) if found.span and side.role == "doc" else ""
        return self._differences.put(key, (anchoring(side.role).changes(side, text, found), now))

    def twins(self, side: Side, base: str, snapshot: Snapshot) -> tuple[str, ...]:
        """The files that hold a look-alike of a new side, and of which the base cannot tell."""
        if not side.quote or not snapshot.changes_since(base).keys() - {side.file}:
            return ()
        rows = self._tracker.shortlists.of("", side, base, snapshot)
        return tuple(path for _, path, blob in rows if self._read(side, path, blob, True).state != "orphaned")

    @cached_property
    def _tracker(self) -> "Tracker":
        from .moves import Tracker

        return Tracker(self.snapshots)

    def _follow(self, pin: Pin, snapshot: Snapshot) -> Match | None:
        """The answer for the files at hand is kept whole. Those for old commits are too many for that."""
        if snapshot.id == pin.base:
            return None  # a side moves only into a file that has changed since its base
        repo, key = self.snapshots.repo, ""
        if snapshot.commit == repo.head and repo.is_commit(pin.base) and not self._lacks_its_past(pin):
            key = f"{pin.key} {pin.base} {snapshot.fingerprint}"
            if known := self._moves.get(key):
                return known[0]
        found = self._tracker.follow(pin.key, pin.side, partial(self._locate, pin), pin.base, snapshot)
        return self._moves.put(key, (found,))[0] if key else found

    def _locate(self, pin: Pin, path: str, blob: str, elsewhere: bool) -> Match:
        key = f"{pin.key} {blob}" if path == pin.side.file else f"{pin.key} {blob} {elsewhere:d} {path}"
        if self._lacks_its_past(pin):  # a later fetch may bring it, and another answer
            key += " unaided"
        return self._memo.get(key) or self._memo.put(
            key, self._read(self._completed(pin), path, blob, elsewhere)
        )

    def _lacks_its_past(self, pin: Pin) -> bool:
        side = pin.side
        is_old = side.node is not None and not side.node.hints.surroundings
        return is_old and not self._has(side.blob, side.file, pin.base)

    def _find_blob(self, blob: str, path: str, base: str) -> bool:
        """A partial clone fetches it, since all clones should give one answer."""
        if not blob or blob in self.snapshots.unstored:
            return bool(blob)
        repo = self.snapshots.repo
        if repo.promisor and base and repo.is_commit(base) and self.snapshots.at(base).blob(path) == blob:
            self.snapshots.prefetch([blob])
        return repo.has(blob)

    def _completed(self, pin: Pin) -> Side:
        """A code side that an older hibi recorded gets today's hints from the file that was attested."""
        side = pin.side
        if side.role != "code":
            return side
        from hibi_engine.code.anchoring import complete, is_recorded  # loads tree-sitter

        if is_recorded(side) or not self._has(side.blob, side.file, pin.base):
            return side
        node = self._nodes.get(pin.key)
        if not node:
            with suppress(Unreadable):
                node = complete(side, self.snapshots.text(side.file, side.blob)).node
        return replace(side, node=self._nodes.put(pin.key, node)) if node else side

    def _read(self, side: Side, path: str, blob: str, elsewhere: bool) -> Match:
        try:
            return find(side, self.snapshots.text(path, blob), elsewhere)
        except Unreadable as error:
            # One file that cannot be read fails its own claims, and hides no others.
            return Match("orphaned", path, error.message, cause=Cause.UNREADABLE)
