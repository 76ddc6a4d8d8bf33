"""`hibi list`: claims by state and path."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.policy import Case, ListState, severity

from ..check.checker import Checker
from ..check.documents import marks_in_force
from ..check.report import Reporter
from ..check.resolving import resolving
from ..check.select import require_path
from ..check.verdict import Verdict
from ..history.backlog import settle
from ..paths import is_under, matches_glob
from ..project import Project
from ..results import Result


class ListResult(Result, kw_only=True):
    action: Literal["list"] = "list"
    ref: str | None
    state: ListState
    count: int
    ids: list[str]
    claims: list[Verdict] | UnsetType = UNSET  # left out by --ids-only


def list_claims(
    project: Project,
    state: ListState,
    path: str | None,
    ref: str | None,
    ids_only: bool,
    explain: bool,
    hints: bool,
) -> ListResult:
    snapshot = project.snapshots.select(ref)
    checker = Checker(project, project.ledger(), snapshot)
    with resolving(project, checker.ledger):
        settle(checker)
        cases = checker.cases()
    wanted = _test_for(state, checker, cases)
    if path is not None:
        path = project.path(path)
        cases = [case for case in cases if _touches(case, path)]
        require_path(checker, path, cases)
    verdicts = Reporter(project, snapshot, explain, hints).verdicts(filter(wanted, cases))
    ids = [verdict.assertion_id for verdict in verdicts]
    claims = UNSET if ids_only else verdicts
    return ListResult(ref=snapshot.commit or None, state=state, count=len(ids), ids=ids, claims=claims)


def _test_for(state: ListState, checker: Checker, cases: Sequence[Case]) -> Callable[[Case], bool]:
    match state:
        case "all":
            return lambda case: True
        case "gating" | "warning" | "clean":
            return lambda case: case.visible and severity(case) == state
        case "orphaned":
            return lambda case: case.visible and any(f.state == "orphaned" for f in (case.doc, *case.code))
        case "suggested":
            return lambda case: case.visible and case.event.terms.enforcement == "suggested"
        case "pending" | "retired":
            return lambda case: case.status == state
        case "stranded":
            closed = {
                path
                for path, mark in marks_in_force(checker).items()
                if mark.lifecycle not in ("active", "amended")
            }
            return lambda case: case.status == "in-force" and case.doc.file in closed
        case "duplicate":
            counts = Counter(case.event.proposition for case in cases if case.visible)
            return lambda case: case.visible and counts[case.event.proposition] > 1


def _touches(case: Case, path: str) -> bool:
    files = [side.file for side in case.event.sides] + [found.file for found in (case.doc, *case.code)]
    patterns = (side.file for side in case.event.sides if side.coarse)
    return any(is_under(file, path) for file in files) or any(matches_glob(glob, path) for glob in patterns)
