"""`hibi list`: claims by state and path."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.policy import ListState, Verdict, severity

from ..check.checker import Checker
from ..check.documents import lifecycles
from ..check.report import Reporter
from ..check.rows import VerdictRow
from ..check.select import require_path
from ..paths import is_under, matches_glob
from ..plugins.resolving import resolving
from ..results import Result
from ..workspace import Workspace


class ListResult(Result, kw_only=True):
    action: Literal["list"] = "list"
    ref: str | None
    state: ListState
    count: int
    ids: list[str]
    claims: list[VerdictRow] | UnsetType = UNSET  # left out by --ids-only


def list_claims(
    workspace: Workspace,
    state: ListState,
    path: str | None,
    ref: str | None,
    ids_only: bool,
    explain: bool,
    hints: bool,
    allow_resolvers: bool = False,
) -> ListResult:
    snapshot, ledger = workspace.snapshot(ref), workspace.ledger()
    with resolving(workspace, ledger, allow_resolvers) as resolvers:
        checker = Checker(workspace, ledger, snapshot, resolvers)
        verdicts = checker.verdicts()
        if resolvers:
            resolvers.warn()
    wanted = _test_for(state, checker, verdicts)
    if path is not None:
        path = workspace.path(path)
        verdicts = [verdict for verdict in verdicts if _touches(verdict, path)]
        require_path(checker, path, verdicts)
    rows = Reporter(workspace, snapshot, explain, hints).rows(filter(wanted, verdicts))
    ids = [row.assertion_id for row in rows]
    claims = UNSET if ids_only else rows
    return ListResult(ref=snapshot.commit or None, state=state, count=len(ids), ids=ids, claims=claims)


def _test_for(state: ListState, checker: Checker, verdicts: Sequence[Verdict]) -> Callable[[Verdict], bool]:
    match state:
        case "all":
            return lambda verdict: True
        case "gating" | "warning" | "clean":
            return lambda verdict: verdict.visible and severity(verdict) == state
        case "orphaned":
            return lambda verdict: (
                verdict.visible and any(f.state == "orphaned" for f in (verdict.doc, *verdict.code))
            )
        case "suggested":
            return lambda verdict: verdict.visible and verdict.event.terms.enforcement == "suggested"
        case "pending" | "retired":
            return lambda verdict: verdict.status == state
        case "stranded":
            closed = {
                path
                for path, mark in lifecycles(checker).items()
                if mark.lifecycle not in ("active", "amended")
            }
            return lambda verdict: verdict.status == "in-force" and verdict.doc.file in closed
        case "duplicate":
            counts = Counter(verdict.event.proposition for verdict in verdicts if verdict.visible)
            return lambda verdict: verdict.visible and counts[verdict.event.proposition] > 1


def _touches(verdict: Verdict, path: str) -> bool:
    files = [side.file for side in verdict.event.sides] + [
        found.file for found in (verdict.doc, *verdict.code)
    ]
    patterns = (side.file for side in verdict.event.sides if side.coarse)
    return any(is_under(file, path) for file in files) or any(matches_glob(glob, path) for glob in patterns)
