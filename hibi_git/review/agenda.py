"""What there is to review, by change and likeliest first."""

from collections.abc import Sequence

from hibi_engine.policy import Verdict, severity

from ..check.checker import Checker
from ..check.select import claim_ids, in_document, require_path
from ..record.writer import Writer
from ..results import Data
from .question import Question


class Scope(Data, kw_only=True):
    claims: Sequence[str] = ()  # as typed
    doc: str | None = None
    warnings: bool = False


def in_scope(checker: Checker, scope: Scope) -> list[Verdict]:
    verdicts = checker.verdicts(claim_ids(checker, scope.claims)) if scope.claims else None
    if scope.doc is None:
        return checker.verdicts() if verdicts is None else verdicts
    there = in_document(checker, path := checker.workspace.path(scope.doc))
    require_path(checker, path, there)
    return there if verdicts is None else [verdict for verdict in there if verdict in verdicts]


def needs_answer(verdict: Verdict, scope: Scope) -> bool:
    """A claim that is asked for by name is reviewed even if it only warns."""
    level = severity(verdict) if verdict.status == "in-force" else "clean"
    return level == "gating" or (level == "warning" and (scope.warnings or bool(scope.claims)))


def agenda(writer: Writer, verdicts: Sequence[Verdict]) -> list[list[Question]]:
    """Claims that share a change are one group, so that no change is shown twice."""
    questions = sorted(
        (
            Question(writer, verdict)
            for verdict in writer.workspace.console.track(verdicts, "Reading changes")
        ),
        key=_urgency,
    )
    leader = list(range(len(questions)))

    def lead(at: int) -> int:
        while leader[at] != at:
            leader[at] = leader[leader[at]]
            at = leader[at]
        return at

    first_with: dict[object, int] = {}
    for at, question in enumerate(questions):
        places: list[object] = [(one.file, one.line or one.before, one.symbol) for one in question.changes]
        for key in places or [question.event.proposition]:
            ours, theirs = lead(at), lead(first_with.setdefault(key, at))
            leader[max(ours, theirs)] = min(ours, theirs)
    groups: dict[int, list[Question]] = {}
    for at, question in enumerate(questions):
        groups.setdefault(lead(at), []).append(question)
    return list(groups.values())


def _urgency(question: Question) -> tuple[object, ...]:
    """A sentence that has what the change touched is likeliest to be wrong; an edited one, least."""
    row, doc = question.row, question.found[0]
    likelihood = not row.proposal, not (row.mentioned and doc.holds), not doc.holds
    return not row.gates, *likelihood, doc.file, doc.line, question.id
