"""`hibi show`: one claim's anchor, verdict and events."""

from typing import Literal

from hibi_engine.model import Side
from hibi_engine.policy import Status

from ..check.checker import Checker
from ..check.events import EventReport, event_report
from ..check.report import Reporter
from ..check.rows import VerdictRow
from ..check.select import claim_id
from ..plugins.resolving import resolving
from ..results import CommitInfo, Data, Result, commit_infos
from ..workspace import Workspace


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
    verdict: VerdictRow
    events: list[EventReport]  # newest first
    commits: dict[str, CommitInfo]


def show(
    workspace: Workspace, typed: str, ref: str | None, hints: bool, allow_resolvers: bool = False
) -> ShowResult:
    snapshot, ledger = workspace.snapshot(ref), workspace.ledger()
    with resolving(workspace, ledger, allow_resolvers) as resolvers:
        checker = Checker(workspace, ledger, snapshot, resolvers)
        verdict = checker.verdict(claim_id(checker, typed))
        if resolvers:
            (verdict,) = resolvers.advise([verdict], snapshot)
            resolvers.warn()
    row = Reporter(workspace, snapshot, explain=True, hints=hints).row(verdict)
    in_force = checker.standing(verdict.id).event
    return ShowResult(
        ref=snapshot.commit or None,
        claim_id=verdict.id,
        status=verdict.status,
        in_force=in_force.id if in_force else None,
        anchor=Anchor(verdict.event.sides[0], list(verdict.event.sides[1:])),
        verdict=row,
        events=[event_report(ledger, event) for event in ledger.about[verdict.id]],
        commits=commit_infos(workspace.repo, [row.broken_by]),
    )
