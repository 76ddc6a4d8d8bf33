"""What a side resolves to in a snapshot. Each version of a file is graded once, and remembered."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from hibi_engine.anchor import anchoring, find
from hibi_engine.events import ClaimEvent, Retire
from hibi_engine.model import Cause, Change, Match, Side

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
        self._followed: dict[tuple[str, Snapshot], Match] = {}

    def find(self, event: ClaimEvent, index: int, snapshot: Snapshot) -> Match:
        return self._resolve(f"{event.id}.{index}", event.sides[index], event.base, snapshot)

    def at_home(self, event: ClaimEvent, index: int, snapshot: Snapshot) -> Match:
        """As `find`, but in the side's own file only."""
        return self._at_home(f"{event.id}.{index}", event.sides[index], snapshot)

    def saw(self, event: ClaimEvent, index: int, snapshot: Snapshot) -> bool:
        """Whether the side is as the event's author saw it."""
        side = event.sides[index]
        seen = event.saw[index] if isinstance(event, Retire) else True
        if seen is True:
            return (side.blob != "" and snapshot.blob(side.file) == side.blob) or self.find(
                event, index, snapshot
            ).holds
        found = self.find(event, index, snapshot)
        if seen is False:
            return found.state in ("orphaned", "ambiguous")
        return not found.holds and self._resolve(f"{event.id}.{index}.saw", seen, event.base, snapshot).holds

    def changes(self, event: ClaimEvent, index: int, found: Match, snapshot: Snapshot) -> Difference:
        """How a `changed` side differs from what was recorded, and a sentence's new text."""
        side, blob = event.sides[index], snapshot.blob(found.file)
        key = f"{event.id}.{index} {blob} {found.span}"
        if known := self._differences.get(key):
            return known
        text = self.snapshots.text(found.file, blob)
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

    def _resolve(self, key: str, side: Side, base: str, snapshot: Snapshot) -> Match:
        found = self._at_home(key, side, snapshot)
        if found.state != "orphaned" or found.cause is Cause.UNREADABLE:
            return found
        if (key, snapshot) not in self._followed:
            self._followed[key, snapshot] = (
                self._tracker.follow(key, side, partial(self._locate, key, side), base, snapshot) or found
            )
            snapshot.require_merged(self._followed[key, snapshot].file)
        return self._followed[key, snapshot]

    def _at_home(self, key: str, side: Side, snapshot: Snapshot) -> Match:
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
        return self._locate(key, side, side.file, blob, False)

    def _locate(self, key: str, side: Side, path: str, blob: str, elsewhere: bool) -> Match:
        key = f"{key} {blob}" if path == side.file else f"{key} {blob} {elsewhere:d} {path}"
        return self._memo.get(key) or self._memo.put(key, self._read(side, path, blob, elsewhere))

    def _read(self, side: Side, path: str, blob: str, elsewhere: bool) -> Match:
        try:
            return find(side, self.snapshots.text(path, blob), elsewhere)
        except Unreadable as error:
            # One file that cannot be read fails its own claims, and hides no others.
            return Match("orphaned", path, error.message, cause=Cause.UNREADABLE)
