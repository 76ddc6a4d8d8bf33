"""`hibi gate`: judge a push, as a pre-receive hook."""

import os
from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType, field

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger

from ..check.report import Reporter
from ..check.verdict import Verdict
from ..gate import guard, push
from ..gate.deadline import OutOfTime, deadline
from ..gate.guard import Refusal, Weakened
from ..gate.judge import Judge, Judgement, gated_tips
from ..gate.push import Update
from ..gate.settings import Mode, Settings
from ..project import Project
from ..results import CommitInfo, Data, Location, Result, commit_infos
from ..snapshot import Squash
from ..store.refs import NOTES, unpruned

SHOWN_CLAIMS = 20
WATCHED_REFS = 20  # on how many a change to the ledger is looked at


class Named(Data):
    assertion_id: str
    location: Location


class RefReport(Data):
    ref: str
    commit: str
    forced: bool
    gating: int
    excused: int  # claims that gate, for no cause that the push brought
    verdicts: list[Verdict]  # the first of those that gate
    warnings: list[Named]  # new ones
    left_out: list[Named]  # only a resolver can grade them


class GateResult(Result, kw_only=True):
    action: Literal["gate"] = "gate"
    mode: Mode
    exit_code: Literal[0, 1, 2] = 0
    error: str | UnsetType = UNSET  # why the push could not be judged
    hint: str | UnsetType = UNSET
    refs: list[RefReport] = field(default_factory=list)
    commits: dict[str, CommitInfo] = field(default_factory=dict)
    refusal: Refusal | None = None  # of the change to the ledger
    weakened: list[Weakened] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def gate(project: Project, settings: Settings, data: bytes, hints: bool = True) -> GateResult:
    push.share_new_files(project.repo)
    result, updates = GateResult(mode=settings.mode), push.read_updates(project.repo, data)
    try:
        with deadline(settings.timeout):
            _judge(project, settings, updates, hints, result)
    except OutOfTime:
        result.error = f"it took more than {settings.timeout:g} seconds"
        result.hint = "Push again: the work so far is kept. The administrator can raise hibi.gate.timeout."
    except HibiError as error:
        result.error, result.hint = (
            error.message,
            f"For the administrator: {error.hint}" if error.hint else UNSET,
        )
    except Exception as error:
        if os.environ.get("HIBI_TRACEBACK"):
            raise
        result.error = f"internal error: {type(error).__name__}: {error}"
        result.hint = "Tell the server's administrator."
    result.ok = not result.error
    if settings.mode != "warn":
        rejected = result.refusal or any(report.gating for report in result.refs)
        result.exit_code = 1 if result.error else 2 if rejected else 0
    return result


def _judge(
    project: Project, settings: Settings, updates: Sequence[Update], hints: bool, result: GateResult
) -> None:
    repo = project.repo
    result.refusal = next(filter(None, (guard.refusal(project, update) for update in updates)), None)
    if result.refusal and settings.mode != "warn":
        return
    moved = next((update for update in updates if update.ref == NOTES and not result.refusal), None)
    ours = repo.ref(NOTES)
    gated = [update for update in updates if update.new and settings.gates(update.ref)]
    if gated and _is_skipped(project, gated, result):
        gated = []
    if not (tip := moved.new if moved else ours):
        result.notices += ["this server has no ledger yet, so nothing was checked."] * bool(gated)
        return
    if gated:
        judge = Judge(project, _ledger(project, tip), settings)
        for update in gated:
            if judgement := judge.judge(update):
                result.refs.append(_report(project, update.ref, judgement, hints, result))
    if moved and ours and not project.store.union([ours]).damaged:
        tips = gated_tips(repo, settings) | {report.ref: report.commit for report in result.refs}
        watched = dict(list(tips.items())[:WATCHED_REFS])
        result.weakened += guard.weakened(project, _ledger(project, ours), _ledger(project, tip), watched)


def _ledger(project: Project, tip: str) -> Ledger:
    """Of one commit. A server that is also a clone has fetched ledgers too, which no gate has passed."""
    return project.store.union(unpruned(project.repo, tip)).ledger


def _is_skipped(project: Project, updates: Sequence[Update], result: GateResult) -> bool:
    if (reason := push.skip_reason()) is None:
        return False
    if not project.repo.flag("hibi.gate.allowSkip"):
        result.notices.append("hibi.skip has no effect, because this server has not set hibi.gate.allowSkip.")
        return False
    if not reason:
        result.notices.append("hibi.skip has no effect without a reason: git push -o hibi.skip=REASON")
        return False
    push.log_skip(project.repo, updates, reason)
    result.notices.append(f"the claims were not checked, and that is logged with your reason: {reason}")
    return True


def _report(project: Project, ref: str, judgement: Judgement, hints: bool, result: GateResult) -> RefReport:
    room = SHOWN_CLAIMS - sum(len(report.verdicts) for report in result.refs)
    first = sorted(judgement.gating, key=lambda case: (case.doc.file, case.doc.line, case.id))[:room]
    # The remedies are typed in the pusher's working tree, which is a draft on the pushed commit.
    draft = Squash(project.snapshots.at(judgement.commit), judgement.commit)
    verdicts = Reporter(project, draft, hints=hints).verdicts(first)
    result.commits |= commit_infos(project.repo, {verdict.broken_by for verdict in verdicts})
    warnings, left_out = (
        [Named(case.id, Location(case.doc.file, case.doc.line or None)) for case in cases]
        for cases in (judgement.warning, judgement.left_out)
    )
    counts = len(judgement.gating), judgement.excused
    return RefReport(ref, judgement.commit, judgement.forced, *counts, verdicts, warnings, left_out)
