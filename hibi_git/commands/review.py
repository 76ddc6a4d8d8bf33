"""`hibi review`: what gates, by change; and the corrections that need nobody to look."""

from typing import Literal

from msgspec import UNSET, UnsetType, field

from ..check.rows import Proposal
from ..results import CommitInfo, Data, Result, commit_infos
from ..review import fixing
from ..review.as_json import Group, group
from ..review.session import Decision, Session


class Fix(Data):
    claim_id: str
    proposal: Proposal


class ReviewResult(Result, kw_only=True):
    action: Literal["review"] = "review"
    snapshot: str
    count: int  # the claims that are left to answer
    decisions: list[Decision] = field(default_factory=list)
    groups: list[Group] | UnsetType = UNSET  # without a terminal
    commits: dict[str, CommitInfo] | UnsetType = UNSET
    fixes: list[Fix] | UnsetType = UNSET  # with --fix
    dry_run: bool = False


def handout(session: Session) -> ReviewResult:
    groups = [
        group(questions, session)
        for questions in session.workspace.console.track(session.agenda(), "Finding answers")
    ]
    items = [item for one in groups for item in one.claims]
    commits = commit_infos(session.workspace.repo, (item.broken_by for item in items))
    return ReviewResult(
        snapshot=session.opening.snapshot.label, count=len(items), groups=groups, commits=commits
    )


def outcome(session: Session) -> ReviewResult:
    label, left = session.opening.snapshot.label, len(session.open_verdicts())
    return ReviewResult(snapshot=label, count=left, decisions=session.decisions)


def fix(session: Session, dry_run: bool) -> ReviewResult:
    questions = [question for questions in session.agenda() for question in questions]
    fixable, bystanders = fixing.certain(questions, session.neighbours)
    if fixable and not dry_run:
        session.fix(fixable, bystanders)
    result = outcome(session)
    result.fixes = [Fix(one.id, one.proposal) for one in fixable if one.proposal]
    if dry_run:
        result.count -= len(fixable)
    result.dry_run = dry_run
    return result
