"""`hibi coverage`: which sentences have claims."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

from hibi_engine.policy import Verdict
from hibi_engine.prose import is_document, regions
from hibi_engine.prose.blocks import Kind
from hibi_engine.scan.roles import role_of
from hibi_engine.text import Text

from ..check.checker import Checker
from ..check.select import in_document, require_path
from ..paths import is_under
from ..results import Data, Result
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


class Tally(Data):
    regions: int
    covered: int
    uncovered: int
    coverage_ratio: float  # 1 where there is nothing to cover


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
    snapshot, under = workspace.snapshots.select(ref), "" if doc is None else workspace.path(doc)
    checker = Checker(workspace, workspace.ledger(), snapshot)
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
        paths = [
            path for path in usual if role_of(path) == "document" or (path in claims and is_document(path))
        ]
    workspace.snapshots.prefetch(map(snapshot.blob, paths))

    found: dict[str, list[Region]] = {}
    for path in workspace.console.track(paths, "Reading documents"):
        try:
            text = workspace.snapshots.text(path, snapshot.blob(path))
            if path == under or not text.content.startswith("#!"):  # `scripts/install` is no manual
                found[path] = _regions(text, claims.get(path, ()))
        except Unreadable as error:
            if path == under:
                raise
            workspace.console.warn(f"{error.message}, so it was left out. {error.hint}")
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


def _regions(text: Text, verdicts: Sequence[Verdict]) -> list[Region]:
    parts = regions(text)
    rows = [
        Region(text.path, *text.lines_of(span), kind, text.slice(span), False, []) for kind, span in parts
    ]
    ends = [span[1] for _, span in parts]
    for verdict in sorted(verdicts, key=lambda verdict: verdict.id):
        start, end = verdict.doc.span or (0, 0)
        for index in range(bisect_right(ends, start), len(parts)):
            if parts[index].span[0] >= end:
                break
            rows[index].covered = True
            rows[index].claim_ids.append(verdict.id)
    return rows


def _counts(rows: Sequence[Region]) -> tuple[int, int, int, float]:
    covered = sum(row.covered for row in rows)
    return len(rows), covered, len(rows) - covered, covered / len(rows) if rows else 1.0
