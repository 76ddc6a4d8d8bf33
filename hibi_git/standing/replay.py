"""The in-force rule, applied to each commit of a graph from the oldest on.

A claim keeps its parent's standing until a commit touches the text that the standing rests on. Only then
is the rule asked, and only the sides that were touched are graded.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import compress, count
from operator import is_not, or_

from hibi_engine.demands import Claim
from hibi_engine.standing import PENDING, Standing

from .graph import Graph
from .step import Cell, Grading, Step
from .timeline import Timeline

Trace = dict[str, Standing]  # at each commit where it is not the first parent's, oldest first
Start = Callable[[Claim, str], Standing]  # a claim's standing at a commit just below the graph
Changes = Mapping[str, Sequence[str]]  # the paths that each commit changed against its first parent

NOT_YET = Cell(PENDING)


class Replay:
    def __init__(self, timeline: Timeline, graph: Graph, changes: Changes, start: Start, every_side: bool):
        self.graph, self.grading = graph, Grading(timeline, graph, every_side)
        self.cells: dict[str, dict[str, Cell]] = {}  # by claim: where its cell is not the first parent's
        self.afresh: defaultdict[str, set[str]] = defaultdict(set)  # by commit: claims to carry nothing for
        self._snapshots, self._changes, self._start = timeline.top.snapshots, changes, start
        # By claim: its cells at the tip and beside each of `cells`, which spare `cell` a long walk.
        self._noted: dict[str, dict[str, Cell]] = {}
        self._starts: dict[tuple[str, str], Cell] = {}

    def cell(self, claim: Claim, commit: str) -> Cell:
        cells, noted, parents = self.cells[claim.id], self._noted[claim.id], self.graph.parents
        while commit not in cells and commit not in noted and commit in parents:
            commit = next(iter(parents[commit]), "")
        return cells.get(commit) or noted.get(commit) or self._below(claim, commit)

    def trace(self, claim: Claim) -> Trace:
        def before(commit: str) -> Standing:
            return self.cell(claim, next(iter(self.graph.parents[commit]), "")).standing

        cells = self.cells[claim.id].items()
        return {commit: cell.standing for commit, cell in cells if cell.standing != before(commit)}

    def run(self, claims: Sequence[Claim]) -> None:
        """Claims go by their numbers here, and a row has a cell for each."""
        graph, numbers = self.graph, {claim.id: number for number, claim in enumerate(claims)}
        self.cells.update({id: {} for id in numbers})
        self._noted.update({id: {} for id in numbers})
        masks = [reduce(or_, (graph.bit(event.base) for event in claim.events)) for claim in claims]
        watchers: dict[str, set[int]] = {}
        children = Counter(parent for parents in graph.parents.values() for parent in parents)
        rows: dict[str, list[Cell]] = {}
        turned: defaultdict[str, set[int]] = defaultdict(set)

        for commit, parents in self._snapshots.console.track(graph.parents.items(), "Replaying history"):
            for parent in parents or [""]:
                if parent not in rows:
                    rows[parent] = [self._below(claim, parent) for claim in claims]
            above = [rows[parent] for parent in parents]
            row = first = above[0] if above else rows[""]

            # These are asked about though no file of theirs changed.
            urgent = {numbers[id] for id in self.afresh.get(commit, ()) if id in numbers}
            urgent.update(*(turned.get(parent, ()) for parent in parents))
            if not parents or parents[0] not in graph.parents:
                urgent.update(numbers.values())
            elif passed := graph.ahead(parents[0]) & ~graph.ahead(commit):
                urgent.update(number for number, mask in enumerate(masks) if mask & passed)
            due = urgent.union(*(watchers.get(path, ()) for path in self._changes.get(commit, ())))
            for other in above[1:]:
                if other is not first:
                    due.update(compress(count(), map(is_not, first, other)))

            for number in sorted(due):
                claim, cells = claims[number], [one[number] for one in above]
                cell = None if number in urgent else self._carried(commit, cells, masks[number])
                if cell is None:
                    cell = self._decide(claim, commit, cells)
                    self._watch(cell, number, watchers)
                    # An event that has just come into force may let another match in the next commit.
                    if len(claim.events) > 1 and any(one.standing != cell.standing for one in cells):
                        turned[commit].add(number)
                if cell is not first[number]:
                    row = list(first) if row is first else row
                    row[number] = self.cells[claim.id][commit] = cell
                    self._noted[claim.id].update(zip(parents, cells, strict=True))
            rows[commit] = row
            for parent in parents:
                children[parent] -= 1
                if not children[parent]:
                    del rows[parent]
        for claim, cell in zip(claims, rows.get(graph.tip, ()), strict=False):
            self._noted[claim.id][graph.tip] = cell

    def _below(self, claim: Claim, commit: str) -> Cell:
        if not commit:
            return NOT_YET
        if (claim.id, commit) not in self._starts:
            standing = self._start(claim, commit)
            self._starts[claim.id, commit] = NOT_YET if standing is PENDING else Cell(standing)
        return self._starts[claim.id, commit]

    def _carried(self, commit: str, cells: Sequence[Cell], mask: int) -> Cell | None:
        """Where the parents agree, the cell of one that lasts, and has passed the same bases."""
        graph = self.graph
        if len(cells) == 1:
            return cells[0] if self.grading.lasts(cells[0], commit) else None
        if any(cell.standing != cells[0].standing for cell in cells[1:]):
            return None
        for parent, cell in zip(graph.parents[commit], cells, strict=True):
            is_level = parent in graph.parents and not graph.ahead(parent) & ~graph.ahead(commit) & mask
            if is_level and self.grading.lasts(cell, commit):
                return cell
        return None

    def _decide(self, claim: Claim, commit: str, cells: Sequence[Cell]) -> Cell:
        graph = self.graph
        if all(graph.ahead(commit) & graph.bit(event.base) for event in claim.events):
            return NOT_YET
        parents = dict(zip(graph.parents[commit], cells, strict=True))
        return Step(self.grading, commit, parents, claim.id in self.afresh.get(commit, ())).decide(claim)

    def _watch(self, cell: Cell, number: int, watchers: dict[str, set[int]]) -> None:
        for path in [*cell.files, *(path for reading in cell.readings.values() for path in reading.blobs)]:
            if path not in watchers:
                watchers[path] = set()
                commits = (one for one in self.graph.parents if path in self._changes.get(one, ()))
                self._snapshots.prefetch(self._snapshots.at(one).blob(path) for one in commits)
            watchers[path].add(number)
