"""`hibi gate`: judge a push, as a pre-receive hook."""

import os
import time
from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec import UNSET, UnsetType, field

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger

from ..gate import guard, push
from ..gate.deadline import Deadline, OutOfTime
from ..gate.guard import Refusal
from ..gate.judge import Judge
from ..gate.push import Update
from ..gate.report import RefReport, reports
from ..gate.settings import Mode, Settings
from ..gate.weakenings import WeakenedOnRef, weakenings
from ..ledger.refs import NOTES, unpruned
from ..results import CommitInfo, Result, commit_infos
from ..workspace import Workspace

DETAIL_SECONDS = 5


class GateResult(Result, kw_only=True):
    action: Literal["gate"] = "gate"
    mode: Mode
    exit_code: Literal[0, 1, 2] = 0
    error: str | UnsetType = UNSET  # why the push could not be judged
    hint: str | UnsetType = UNSET
    refs: list[RefReport] = field(default_factory=list)
    commits: dict[str, CommitInfo] = field(default_factory=dict)
    refusal: Refusal | None = None  # of the change to the ledger
    weakened: list[WeakenedOnRef] = field(default_factory=list)
    denied: bool = False  # a weakening takes effect, and hibi.gate.weaken is `deny`
    notices: list[str] = field(default_factory=list)


def gate(
    workspace: Workspace, settings: Settings, data: bytes, deadline: Deadline, hints: bool = True
) -> GateResult:
    result, updates = GateResult(mode=settings.mode), push.read_updates(workspace.repo, data)
    try:
        _judge(workspace, settings, updates, deadline, hints, result)
    except OutOfTime:
        result.error = f"it took more than {settings.timeout:g} seconds"
        result.hint = "Push again: the work so far is kept. The administrator can raise hibi.gate.timeout."
    except HibiError as error:
        result.error = error.message
        result.hint = f"For the administrator: {error.hint}" if error.hint else UNSET
    except Exception as error:
        if os.environ.get("HIBI_TRACEBACK"):
            raise
        result.error = f"internal error: {type(error).__name__}: {error}"
        result.hint = "Tell the server's administrator."
    result.ok = not result.error
    if settings.mode != "warn":
        rejected = result.refusal or result.denied or any(report.gating for report in result.refs)
        result.exit_code = 1 if result.error else 2 if rejected else 0
    return result


def _judge(
    workspace: Workspace,
    settings: Settings,
    updates: Sequence[Update],
    deadline: Deadline,
    hints: bool,
    result: GateResult,
) -> None:
    repo, end = workspace.repo, time.monotonic() + settings.timeout
    with deadline(settings.timeout):
        result.refusal = next(filter(None, (guard.refusal(workspace, update) for update in updates)), None)
        if result.refusal and settings.mode != "warn":
            return
        if result.refusal:  # it may be a purge, and the caches quote what is purged
            workspace.cache.erase()
        gated = [update for update in updates if update.new and settings.gates(update.ref)]
        if gated and _is_skipped(workspace, gated, result):
            gated = []
        ours = repo.ref(NOTES)
        tip = next((update.new for update in updates if update.ref == NOTES and not result.refusal), ours)
        if not tip:
            if gated:
                result.notices.append("this server has no ledger yet, so nothing was checked.")
            return
        ledger = _ledger(workspace, tip)
        judgements = Judge(workspace, ledger, settings).judge_all(gated) if gated else []
        result.refs = reports(workspace, judgements, hints)
        is_comparable = ours and ours != tip and not workspace.store.union([ours]).damaged
        old = _ledger(workspace, ours) if ours and is_comparable else ledger
        find_weakened = partial(weakenings, workspace, old, ledger, updates, settings)
        if settings.denies_weakening:
            result.weakened = find_weakened()
            result.denied = any(one.takes_effect for one in result.weakened)
    # The outcome is known. What follows needs history, and only adds to the message.
    try:
        with deadline(max(0.001, min(end - time.monotonic(), DETAIL_SECONDS))):
            if any(judgement.gating for judgement in judgements):
                result.refs = reports(workspace, judgements, hints, blaming=ledger)
            if not settings.denies_weakening:
                result.weakened = find_weakened()
    except OutOfTime:
        result.notices.append("there was no time to search history, so this message may lack details.")
    result.commits = commit_infos(repo, {one.broken_by for report in result.refs for one in report.verdicts})


def _ledger(workspace: Workspace, tip: str) -> Ledger:
    """Of one commit. A server that is also a clone has fetched ledgers too, which no gate has passed."""
    return workspace.store.union(unpruned(workspace.repo, tip)).ledger


def _is_skipped(workspace: Workspace, updates: Sequence[Update], result: GateResult) -> bool:
    if (reason := push.skip_reason()) is None:
        return False
    if not workspace.repo.flag("hibi.gate.allowSkip"):
        result.notices.append("hibi.skip has no effect, because this server has not set hibi.gate.allowSkip.")
        return False
    if not reason:
        result.notices.append("hibi.skip has no effect without a reason: git push -o hibi.skip=REASON")
        return False
    push.log_skip(workspace.repo, updates, reason)
    result.notices.append(f"the claims were not checked, and that is logged with your reason: {reason}")
    return True
