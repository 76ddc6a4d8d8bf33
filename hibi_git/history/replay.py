"""The in-force rule, applied to every commit from the oldest on.

A claim keeps its parent's standing until a commit touches the text that the standing rests on. Only
then is the rule asked, and only the sides that were touched are graded.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress, count
from operator import is_not

from ..check.checker import Checker
from .graph import Graph
from .step import UNBORN, Cell, Step


class Replay:
    def __init__(self, checker: Checker, graph: Graph, every_side: bool) -> None:
        self.claims, self.graph = checker.ledger.claims, graph
        self.snapshots = checker.workspace.snapshots
        self.step = Step(checker.timeline, graph, every_side)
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

        for commit, parents in self.snapshots.console.track(graph.parents.items(), "Replaying history"):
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
