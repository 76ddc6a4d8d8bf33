"""Asking the rule about one claim at one commit of a replay, with the matches that its parents left."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec.structs import replace

from hibi_engine import standing as rule
from hibi_engine.demands import Claim
from hibi_engine.events import Attest, Pin, Retire
from hibi_engine.model import Match, Side
from hibi_engine.past import pins
from hibi_engine.standing import Standing

from .carry import Carrier, Reading
from .graph import Graph
from .timeline import Timeline

UNKNOWN = Standing(None, "unknown")
"""The standing of a claim that depends on commits below the replay's."""

Readings = Mapping[str, Reading]  # by the key of the pin
NOTHING: Mapping[str, Any] = MappingProxyType({})


class Cell(NamedTuple):
    """A claim's standing. It lasts from commit to commit for as long as what it rests on stands."""

    standing: Standing
    exact: Readings | None = None  # the matches that the rule asked for; None if the cell cannot last
    failing: Readings = NOTHING  # the sides of which it asked only whether they hold, and which did not
    files: Mapping[str, str] = NOTHING  # the blobs of the files that it read whole
    latest: Readings = NOTHING  # of every side that has been read; these may no longer stand

    @property
    def readings(self) -> Readings:
        return {**self.failing, **(self.exact or {})}


class Grading:
    """What the steps of one replay share."""

    def __init__(self, timeline: Timeline, graph: Graph, every_side: bool) -> None:
        """`every_side` reads all the sides in force, though one is enough to show that a claim is stale."""
        self.timeline, self.graph, self.every_side = timeline, graph, every_side
        self.carrier = Carrier(timeline.grader)
        self._shared: dict[str, Pin] = {}
        self._firsts: dict[tuple[Side, str], Pin] = {}

    def shared(self, pin: Pin) -> Pin:
        """Many claims pin the same code, which is graded for the first of them."""
        if pin.key not in self._shared:
            self._shared[pin.key] = self._firsts.setdefault((pin.side, pin.base), pin)
        return self._shared[pin.key]

    def grade(self, pin: Pin, commit: str) -> Match:
        timeline = self.timeline
        if commit == pin.base:  # a side is followed from there, so it cannot have moved yet
            return timeline.grader.match_at_home(self.shared(pin), timeline.snapshot(commit))
        # The verdict needs the tip's match under the side's own key.
        return timeline.match(pin if commit == self.graph.tip else self.shared(pin), commit)

    def lasts(self, cell: Cell, commit: str) -> bool:
        if cell.exact is None:
            return False
        snapshot, stands = self.timeline.snapshot(commit), self.carrier.stands
        return (
            all(stands(one, snapshot, loosely=True) for one in cell.failing.values())
            and all(stands(one, snapshot) for one in cell.exact.values())
            and all(snapshot.blob(path) == blob for path, blob in cell.files.items())
        )


class Step:
    """The past as the rule sees it from one commit: a side that the commit left alone keeps its match."""

    def __init__(self, grading: Grading, commit: str, parents: Mapping[str, Cell], afresh: bool) -> None:
        """`afresh` carries nothing."""
        self._grading, self._commit, self._parents, self._afresh = grading, commit, parents, afresh
        self._timeline = timeline = grading.timeline
        self._snapshot = timeline.snapshot(commit)
        self._read: dict[str, Reading] = {}
        self._exact: dict[str, Reading] = {}
        self._failing: dict[str, Reading] = {}
        self._gaps: dict[str, str] = {}  # for each retirement, the file in which its gap was sought
        self._files: set[str] = set()
        self.parents, self.time = timeline.parents, timeline.time
        self.is_known, self.contains = timeline.is_known, timeline.contains

    def decide(self, claim: Claim) -> Cell:
        before = {parent: cell.standing for parent, cell in self._parents.items()}
        if any(standing is UNKNOWN for standing in before.values()):
            standing = rule.evident(claim, self._commit, self) or UNKNOWN
        else:
            standing = rule.decide(claim, self._commit, before, self)
        event = standing.event
        if self._grading.every_side and isinstance(event, Attest):
            for pin in pins(claim.combined(event, standing.demands)):
                self.match(pin, self._commit)

        # A retirement that is in force stays so whatever becomes of its gap.
        sought = (path for id, path in self._gaps.items() if not (event and event.id == id))
        files = {path: self._snapshot.blob(path) for path in (*sought, *self._files)}
        rests_on = standing, self._exact, self._failing, files
        if same := next((cell for cell in self._parents.values() if cell[:4] == rests_on), None):
            return same
        latest = {key: one for cell in self._parents.values() for key, one in cell.latest.items()}
        return Cell(*rests_on, latest | self._read)

    def match(self, pin: Pin, commit: str) -> Match:
        if commit == self._commit:
            self._exact[pin.key] = self._reading(pin)
            return self._exact[pin.key].found
        known = (self._parents[commit].exact or {}).get(pin.key) if commit in self._parents else None
        return known.found if known else self._grading.grade(pin, commit)

    def hold(self, pins: Sequence[Pin], commit: str) -> bool:
        assert commit == self._commit
        for pin in pins:
            if failing := self._failing.get(pin.key) or self._still_failing(pin):
                self._failing[pin.key] = failing
                return False
        # The side that failed last time is the likeliest to fail again, which spares grading the others.
        for pin in sorted(pins, key=lambda pin: all(one.found.holds for one in self._inherited(pin))):
            if not (reading := self._reading(pin)).found.holds:
                self._failing[pin.key] = reading
                return False
        self._exact.update({pin.key: self._read[pin.key] for pin in pins})
        return True

    def blob(self, path: str, commit: str) -> str:
        if commit == self._commit:
            self._files.add(path)
        return self._timeline.blob(path, commit)

    def has_gap(self, event: Retire, commit: str) -> bool:
        self._gaps[event.id] = self._timeline.gap_file(event, commit)
        return self._timeline.has_gap(event, commit)

    def precedes(self, commit: str, base: str) -> bool:
        graph = self._grading.graph
        return bool(graph.ahead(commit) & graph.bit(base))

    def _reading(self, pin: Pin) -> Reading:
        if pin.key not in self._read:
            self._read[pin.key] = self._carried(pin) or self._graded(pin)
        return self._read[pin.key]

    def _inherited(self, pin: Pin) -> list[Reading]:
        return [cell.latest[pin.key] for cell in self._parents.values() if pin.key in cell.latest]

    def _carried(self, pin: Pin) -> Reading | None:
        if self._afresh:
            return None
        standing = [one for one in self._inherited(pin) if self._grading.carrier.stands(one, self._snapshot)]
        return standing[0] if len({one.content for one in standing}) == 1 else None

    def _still_failing(self, pin: Pin) -> Reading | None:
        if self._afresh:
            return None
        cells, stands = self._parents.values(), self._grading.carrier.stands
        failing = (cell.failing[pin.key] for cell in cells if pin.key in cell.failing)
        reading = next((one for one in failing if stands(one, self._snapshot, loosely=True)), None)
        holding = (one for one in self._inherited(pin) if one.found.holds)
        return reading if reading and not any(stands(one, self._snapshot) for one in holding) else None

    def _graded(self, pin: Pin) -> Reading:
        watched = {path for one in self._inherited(pin) for path in one.blobs}
        found = self._without_search(pin, watched) or self._grading.grade(pin, self._commit)
        return Reading(pin, found, self._snapshot, watched)

    def _without_search(self, pin: Pin, watched: set[str]) -> Match | None:
        """A side that has left its file needs no new search while the files that it has been in agree."""
        fates = {(one.found.file, one.found.holds or one.found.state) for one in self._inherited(pin)}
        if self._afresh or len(fates) != 1:
            return None
        (home, fate), pin = fates.pop(), self._grading.shared(pin)
        if fate == "ambiguous" or (home == pin.side.file and fate != "orphaned"):
            return None
        moved = {path: Pin(f"{pin.key} {path}", replace(pin.side, file=path), pin.base) for path in watched}
        moved[pin.side.file] = pin
        matches = {
            path: self._timeline.grader.match_at_home(one, self._snapshot) for path, one in moved.items()
        }
        found = matches.pop(home)
        is_alone = all(other.state == "orphaned" for other in matches.values())
        return found if is_alone and (found.holds or found.state) == fate else None
