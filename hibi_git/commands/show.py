"""`hibi show`: one claim's anchor, verdict and events."""

from typing import Literal

from hibi_engine.model import Side
from hibi_engine.policy import Status

from ..check.checker import Checker
from ..check.events import EventReport, event_report
from ..check.report import Reporter
from ..check.resolving import resolving
from ..check.select import claim_id
from ..check.verdict import Verdict
from ..project import Project
from ..results import CommitInfo, Data, Result, commit_infos


class Anchor(Data):
    doc: Side
    code: list[Side]


class ShowResult(Result, kw_only=True):
    action: Literal["show"] = "show"
    ref: str | None
    claim_id: str
    status: Status
    in_force: str | None  # the event's id
    anchor: Anchor
    verdict: Verdict
    events: list[EventReport]  # newest first
    commits: dict[str, CommitInfo]


def show(project: Project, typed: str, ref: str | None, hints: bool) -> ShowResult:
    snapshot, ledger = project.snapshots.select(ref), project.ledger()
    checker = Checker(project, ledger, snapshot)
    with resolving(project, ledger):
        case = checker.case(claim_id(checker, typed))
        case = project.resolvers.advise(case, snapshot) if project.resolvers else case
    verdict = Reporter(project, snapshot, explain=True, hints=hints).verdict(case)
    in_force = checker.standing(case.id).event
    return ShowResult(
        ref=snapshot.commit or None,
        claim_id=case.id,
        status=case.status,
        in_force=in_force.id if in_force else None,
        anchor=Anchor(case.event.sides[0], list(case.event.sides[1:])),
        verdict=verdict,
        events=[event_report(ledger, event) for event in ledger.about[case.id]],
        commits=commit_infos(project.repo, [verdict.broken_by]),
    )
