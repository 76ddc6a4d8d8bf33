"""`hibi coverage`: which sentences have claims, and which have facts that the code settles."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

from hibi_engine.events import Event
from hibi_engine.ledger import Ledger
from hibi_engine.model import Span
from hibi_engine.policy import Verdict
from hibi_engine.prose import Kind, is_document, regions
from hibi_engine.text import Text

from ..check.checker import Checker
from ..check.select import in_document, require_path
from ..paths import is_under
from ..results import Data, Result
from ..scan.documents import is_documentation
from ..scan.scanner import Scanner
from ..snapshot import Unreadable
from ..workspace import Workspace


class Region(Data):
    """A sentence, heading, list item, table row or code block."""

    doc: str
    line: int
    end_line: int
    kind: Kind
    text: str
    covered: bool
    claim_ids: list[str]
    facts: int = 0  # in it, that hold or are false


class Tally(Data):
    regions: int
    covered: int
    uncovered: int
    coverage_ratio: float  # 1 where there is nothing to cover
    with_facts: int  # regions that have a settled fact and no claim


class DocumentCoverage(Tally):
    path: str


class CoverageResult(Result, kw_only=True):
    action: Literal["coverage"] = "coverage"
    ref: str | None
    exit_code: Literal[0, 2]
    covered: int
    uncovered: int
    coverage_ratio: float
    summary: Tally
    documents: list[DocumentCoverage]
    regions: list[Region]


def coverage(workspace: Workspace, doc: str | None, ref: str | None, fail_uncovered: bool) -> CoverageResult:
    snapshot, under = workspace.snapshot(ref), "" if doc is None else workspace.path(doc)
    if workspace.store.exists or fail_uncovered:
        ledger = workspace.ledger()
    else:  # facts need none
        workspace.console.warn("this clone has no ledger, so only facts are counted.")
        ledger = Ledger({}, dict[str, Event]().__getitem__)
    checker = Checker(workspace, ledger, snapshot)
    if doc is not None:
        require_path(checker, under, None)
    claims: dict[str, list[Verdict]] = {}
    for verdict in in_document(checker, under):
        if verdict.visible and verdict.doc.holds:
            claims.setdefault(verdict.doc.file, []).append(verdict)
    if snapshot.blob(under):
        paths = [under]
    else:
        usual = (path for path in snapshot.files() if is_under(path, under))
        paths = [path for path in usual if is_documentation(path) or (path in claims and is_document(path))]
    workspace.snapshots.prefetch(map(snapshot.blob, paths))

    found: dict[str, list[Region]] = {}
    spans: dict[str, list[Span]] = {}
    for path in workspace.console.track(paths, "Reading documents"):
        try:
            text = workspace.snapshots.text(path, snapshot.blob(path))
            if path == under or not text.content.startswith("#!"):  # `scripts/install` is no manual
                parts = regions(text)
                found[path] = _regions(text, parts, claims.get(path, ()))
                spans[path] = [span for _, span in parts]
        except Unreadable as error:
            if path == under:
                raise
            workspace.console.warn(f"{error.message}, so it was left out. {error.hint}")
    scanner = Scanner(workspace.snapshots)
    project = scanner.project(snapshot)
    for judged in scanner.judge(project, scanner.read(project, list(found))):
        if judged.fact.state != "unknown":
            _count_fact(judged.fact.at[0], spans[judged.doc], found[judged.doc])
    every = [region for rows in found.values() for region in rows]
    total = Tally(*_counts(every))
    return CoverageResult(
        ref=snapshot.commit or None,
        exit_code=2 if fail_uncovered and total.uncovered else 0,
        covered=total.covered,
        uncovered=total.uncovered,
        coverage_ratio=total.coverage_ratio,
        summary=total,
        documents=[DocumentCoverage(*_counts(rows), path) for path, rows in found.items()],
        regions=every,
    )


def _regions(text: Text, parts: Sequence[tuple[Kind, Span]], verdicts: Sequence[Verdict]) -> list[Region]:
    rows = [
        Region(text.path, *text.lines_of(span), kind, text.slice(span), False, []) for kind, span in parts
    ]
    spans = [span for _, span in parts]
    for verdict in sorted(verdicts, key=lambda verdict: verdict.id):
        start, end = verdict.doc.span or (0, 0)
        for index in range(bisect_right(spans, start, key=lambda span: span[1]), len(parts)):
            if spans[index][0] >= end:
                break
            rows[index].covered = True
            rows[index].claim_ids.append(verdict.id)
    return rows


def _count_fact(offset: int, spans: list[Span], rows: list[Region]) -> None:
    index = bisect_right(spans, offset, key=lambda span: span[0]) - 1
    if index >= 0 and offset < spans[index][1]:
        rows[index].facts += 1


def _counts(rows: Sequence[Region]) -> tuple[int, int, int, float, int]:
    covered = sum(row.covered for row in rows)
    with_facts = sum(1 for row in rows if row.facts and not row.covered)
    return len(rows), covered, len(rows) - covered, covered / len(rows) if rows else 1.0, with_facts
