"""The in-force rule, applied to every commit from the oldest on.

A claim keeps its parent's standing until a commit touches the text that the standing rests on. Only
then is the rule asked, and only the sides that were touched are graded.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import compress, count
from operator import is_not

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.model import Finding
from hibi_engine.standing import PENDING, Claim, Standing

from ..check.checker import Checker
from ..check.timeline import Timeline
from ..console import track
from .graph import Graph
from .readings import Reader, Reading

SideKey = tuple[str, int]  # an event's id, and the index of a side


class Cell:
    """A claim's standing, and the readings that the rule consulted. Many commits share one."""

    __slots__ = ("readings", "standing")

    def __init__(self, standing: Standing, readings: dict[SideKey, Reading]) -> None:
        self.standing, self.readings = standing, readings


UNBORN = Cell(PENDING, {})


class Step(Timeline):
    """What the rule sees while it decides one claim at one commit, whose parents are decided."""

    def __init__(self, timeline: Timeline, graph: Graph) -> None:
        self.grader, self.top, self.lineage = timeline.grader, timeline.top, timeline.lineage
        self.graph, self.reader = graph, Reader(timeline.top.snapshots)
        self.last_change = self._last_change
        self._commit, self._afresh = "", False
        self._parents: dict[str, Cell] = {}
        self._readings: dict[SideKey, Reading] = {}

    def decide(
        self, events: Sequence[ClaimEvent], commit: str, parents: dict[str, Cell], afresh: bool
    ) -> Cell:
        self._commit, self._parents, self._afresh, self._readings = commit, parents, afresh, {}
        claim = Claim(events, self)
        claim.known.update((parent, cell.standing) for parent, cell in parents.items())
        standing = claim.at(commit)
        same = (c for c in parents.values() if c.standing == standing and c.readings == self._readings)
        return next(same, None) or Cell(standing, self._readings)

    def find(self, event: ClaimEvent, index: int, commit: str) -> Finding:
        key = event.id, index
        if commit != self._commit:
            reading = self._parents[commit].readings.get(key)
            return reading.found if reading else super().find(event, index, commit)
        if key not in self._readings:
            self._readings[key] = self._read(event, index)
        return self._readings[key].found

    def saw(self, event: ClaimEvent, index: int, commit: str) -> bool:
        if self.precedes(commit, event.base):
            return False  # it cannot match here, so it need not be graded
        holds = self.find(event, index, commit).holds
        return holds if isinstance(event, Attest) else super().saw(event, index, commit)

    def precedes(self, commit: str, base: str) -> bool:
        return self.graph.precedes(commit, base)

    def _last_change(
        self, commit: str, paths: Collection[str], bases: Collection[str], stop: str
    ) -> str | None:
        return commit

    def _read(self, event: ClaimEvent, index: int) -> Reading:
        snapshot = self.snapshot(self._commit)
        before = [one for cell in self._parents.values() if (one := cell.readings.get((event.id, index)))]
        standing = [] if self._afresh else [one for one in before if self.reader.stands(one, snapshot)]
        if len({one.content for one in standing}) == 1:
            return standing[0]
        reading = self.reader.mark(event.sides[index], super().find(event, index, snapshot.id), snapshot)
        for path in [path for one in before for path in one.marks]:
            self.reader.watch(reading, path, snapshot)
        return reading


class Replay:
    def __init__(self, checker: Checker, graph: Graph) -> None:
        self.claims, self.graph = checker.ledger.claims, graph
        self.snapshots = checker.project.snapshots
        self.step = Step(checker.timeline, graph)
        self.cells: dict[str, dict[str, Cell]] = {}  # by claim: where its cell is not the first parent's
        self.afresh: defaultdict[str, set[str]] = defaultdict(set)  # by commit: claims to carry nothing for
        self._watchers: dict[str, set[int]] = {}

    def cell(self, id: str, commit: str) -> Cell:
        cells, parents = self.cells[id], self.graph.parents
        while commit not in cells and parents.get(commit):
            commit = parents[commit][0]
        return cells.get(commit, UNBORN)

    def run(self, ids: Sequence[str]) -> None:
        graph, unborn = self.graph, [UNBORN] * len(ids)
        self.cells.update({id: {} for id in ids})
        self._watchers = {}
        by_base: defaultdict[int, set[int]] = defaultdict(set)
        for number, id in enumerate(ids):
            for event in self.claims[id]:
                by_base[graph.bit.get(event.base, 0)].add(number)
        numbers = {id: number for number, id in enumerate(ids)}
        children = Counter(parent for parents in graph.parents.values() for parent in parents)
        rows: dict[str, list[Cell]] = {}

        for commit, parents in track(graph.parents.items(), "Replaying history"):
            above = [rows.get(parent, unborn) for parent in parents]
            row = first = above[0] if above else unborn
            # Reaching a base can bring an event into force, though no file changed.
            urgent = {numbers[id] for id in self.afresh.get(commit, ()) if id in numbers}
            if first is unborn:
                urgent.update(numbers.values())
            elif passed := graph.ahead(parents[0]) & ~graph.ahead(commit):
                urgent.update(*(claims for bit, claims in by_base.items() if bit & passed))
            due = urgent.union(*(self._watchers.get(path, ()) for path in graph.changed.get(commit, ())))
            for other in above[1:]:
                if other is not first:
                    due.update(compress(count(), map(is_not, first, other)))

            for number in sorted(due):
                cells = [one[number] for one in above]
                cell = None if number in urgent else self._carried(cells, commit)
                cell = cell or self._decide(
                    ids[number], number, commit, dict(zip(parents, cells, strict=True))
                )
                if cell is not first[number]:
                    row = list(first) if row is first else row
                    row[number] = self.cells[ids[number]][commit] = cell
            rows[commit] = list(row) if row is unborn else row
            for parent in parents:
                children[parent] -= 1
                if not children[parent]:
                    rows.pop(parent, None)

    def _carried(self, cells: Sequence[Cell], commit: str) -> Cell | None:
        """Where the parents agree, the cell of one whose readings still stand."""
        if cells[0] is UNBORN or any(cell.standing != cells[0].standing for cell in cells[1:]):
            return None
        snapshot, stands = self.snapshots.at(commit), self.step.reader.stands
        for cell in cells:
            if cell is not UNBORN and all(stands(reading, snapshot) for reading in cell.readings.values()):
                return cell
        return None

    def _decide(self, id: str, number: int, commit: str, parents: dict[str, Cell]) -> Cell:
        events = self.claims[id]
        if all(self.graph.precedes(commit, event.base) for event in events):
            return UNBORN
        cell = self.step.decide(events, commit, parents, id in self.afresh.get(commit, ()))
        for path in [path for reading in cell.readings.values() for path in reading.marks]:
            if path not in self._watchers:
                self._watchers[path] = set()
                changes = (one for one, paths in self.graph.changed.items() if path in paths)
                self.snapshots.prefetch(self.snapshots.at(one).blob(path) for one in changes)
            self._watchers[path].add(number)
        return cell
