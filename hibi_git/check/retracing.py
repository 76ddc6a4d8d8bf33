"""One claim's way down history. A side is graded again only where the text around it differs."""

from collections.abc import Collection, Sequence

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.model import Match
from hibi_engine.standing import DRAFT

from ..snapshot import Snapshot
from ..standing.carry import Reader, Reading
from ..standing.timeline import Timeline


class Retracing(Timeline):
    def __init__(self, timeline: Timeline, reader: Reader) -> None:
        vars(self).update(vars(timeline))
        self._reader = reader
        self.grades = 0
        self._readings: dict[tuple[str, int], list[Reading]] = {}
        self._read_at: dict[tuple[str, int, str], Reading] = {}

    def find(self, event: ClaimEvent, index: int, commit: str) -> Match:
        if commit == self.top.id or commit in self.top.tips:
            return super().find(event, index, commit)
        return self._reading(event, index, commit).found

    def saw(self, event: ClaimEvent, index: int, commit: str) -> bool:
        if isinstance(event, Attest):
            return self.find(event, index, commit).holds
        return super().saw(event, index, commit)

    def far_end(self, events: Sequence[ClaimEvent], commit: str, bases: Collection[str], stop: str) -> str:
        readings = [self._reading(event, at, commit) for event in events for at in range(len(event.sides))]
        paths, stands = frozenset(path for one in readings for path in one.marks), self._reader.stands
        while start := self.last_change(commit, paths, bases, stop):
            commit = start
            if start == stop or start in bases:
                break
            same = (p for p in self.parents(start) if all(stands(one, self.snapshot(p)) for one in readings))
            if (parent := next(same, None)) is None or not self.last_change(parent, paths, bases, stop):
                break
            commit = parent
        return commit

    def _reading(self, event: ClaimEvent, index: int, commit: str) -> Reading:
        if (reading := self._read_at.get((event.id, index, commit))) is None:
            if (known := self._readings.get((event.id, index))) is None:
                known = self._readings[event.id, index] = self._as_attested(event, index)
            snapshot, is_top = self.snapshot(commit), commit == DRAFT or commit in self.top.tips
            standing = (r for r in known if _is_conclusive(r, snapshot) and self._reader.stands(r, snapshot))
            if is_top or (reading := next(standing, None)) is None:
                known.append(reading := self._graded(event, index, commit))
            self._read_at[event.id, index, commit] = reading
        return reading

    def _as_attested(self, event: ClaimEvent, index: int) -> list[Reading]:
        return [self._graded(event, index, event.base)] if self.is_in_base(event, event.sides[index]) else []

    def _graded(self, event: ClaimEvent, index: int, commit: str) -> Reading:
        self.grades += 1
        return self._reader.mark(
            event.sides[index], super().find(event, index, commit), self.snapshot(commit)
        )


def _is_conclusive(reading: Reading, snapshot: Snapshot) -> bool:
    """A sentence also depends on its copies further off, and lost code on files that are not minded."""
    found, side = reading.found, reading.side
    if side.role == "doc" and snapshot.blob(found.file) != reading.blob:
        return False
    return found.holds or (found.span is not None and found.file == side.file)
