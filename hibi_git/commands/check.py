"""`hibi check`: grade the claims in one snapshot."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.errors import HibiError
from hibi_engine.policy import Verdict

from ..check.checker import Checker
from ..check.documents import Document, documents
from ..check.report import Reporter, summarise
from ..check.rows import BannerChange, Since, Summary, VerdictRow
from ..plugins.resolving import resolving
from ..results import CommitInfo, Data, Result, commit_infos
from ..workspace import Workspace

FailOn = Literal["gating", "warn", "never"]
VERIFIER_SECONDS = 120


class Options(Data, kw_only=True):
    ref: str | None = None
    staged: bool = False
    doc: str | None = None
    since: str | None = None
    fail_on: FailOn = "gating"
    overview: bool = False
    with_ledger: str | None = None
    write: bool = False
    run_verifiers: bool = False
    verifier_timeout: float | None = None
    allow_resolvers: bool = False
    explain: bool = False
    hints: bool = True


class DocumentSummary(Data):
    path: str
    lifecycle: str
    summary: Summary


class CheckResult(Result, kw_only=True):
    action: Literal["check"] = "check"
    ref: str | None  # the commit that was read, or that the working tree or index builds on
    snapshot: str
    exit_code: Literal[0, 1, 2]
    error: str | UnsetType = UNSET  # why a claim could not be graded; the others were
    hint: str | UnsetType = UNSET
    summary: Summary
    verdicts: list[VerdictRow]
    documents: list[Document]
    commits: dict[str, CommitInfo]
    since: Since | UnsetType = UNSET
    unread_fork: str | UnsetType = UNSET  # why the ledger of --with-ledger was left out
    overview: list[DocumentSummary] | UnsetType = UNSET
    banners: list[BannerChange] | UnsetType = UNSET  # the files that --write changed

    @property
    def failure(self) -> HibiError | None:
        return HibiError(self.error, self.hint or None) if self.error else None


def check(workspace: Workspace, options: Options) -> CheckResult:
    _require_sense(workspace, options)
    snapshot = workspace.snapshot(options.ref, options.staged)
    if options.with_ledger is None:
        ledger, unread_fork = workspace.ledger(), ""
    else:
        from ..sync.forks import with_fork

        ledger, unread_fork = with_fork(workspace, options.with_ledger, snapshot, options.since)
    under = "" if options.doc is None else workspace.path(options.doc)
    forks = None
    if options.since is not None:
        from ..check.since import fork_points

        forks = fork_points(workspace.repo, options.since, snapshot)
    since: Since | UnsetType = UNSET
    with resolving(workspace, ledger, options.allow_resolvers, forks) as resolvers:
        checker = Checker(workspace, ledger, snapshot, resolvers, blame=forks is None)
        verdicts = _verdicts(checker, options.doc)
        if options.run_verifiers:
            from ..plugins.verifiers import verified

            seconds = options.verifier_timeout or VERIFIER_SECONDS
            verdicts = verified(workspace, snapshot, verdicts, seconds, resolvers)
        shown, summary = [verdict for verdict in verdicts if verdict.visible], summarise(verdicts)
        if forks is not None:
            from ..check.comparison import compare

            shown, summary, since = compare(
                checker, verdicts, forks, resolvers and resolvers.earlier(), under
            )
            since.resolvers = resolvers.changes if resolvers else []
        failure = resolvers.failure if resolvers else None
        if resolvers and not failure:
            shown = resolvers.advise(shown, snapshot)
            resolvers.warn()

    found = documents(checker, (verdict for verdict in verdicts if verdict.visible))
    banners: list[BannerChange] | UnsetType = UNSET
    if options.write and not failure:
        from ..banner import relocated, write_banners

        if banners := write_banners(workspace, snapshot, verdicts, found, under):
            snapshot = workspace.snapshot()
            shown = [relocated(workspace, verdict, snapshot) for verdict in shown]

    rows = Reporter(workspace, snapshot, options.explain, options.hints).rows(shown)
    return CheckResult(
        ok=not failure,
        error=failure.message if failure else UNSET,
        hint=failure.hint if failure and failure.hint else UNSET,
        ref=snapshot.commit or None,
        snapshot=snapshot.label,
        exit_code=1 if failure else _status(summary, since, options.fail_on),
        summary=summary,
        verdicts=rows,
        documents=found,
        commits=commit_infos(workspace.repo, {row.broken_by for row in rows}),
        since=since,
        unread_fork=unread_fork or UNSET,
        overview=_overview(found, verdicts) if options.overview else UNSET,
        banners=banners,
    )


def _status(summary: Summary, since: Since | UnsetType, fail_on: FailOn) -> Literal[0, 2]:
    is_spared = any(one.would_gate for one in (since.weakened if since else ()))
    fails = {"gating": summary.gating, "warn": summary.gating or summary.warning or is_spared, "never": False}
    return 2 if fails[fail_on] else 0


def _require_sense(workspace: Workspace, options: Options) -> None:
    if options.write and (options.ref is not None or options.staged or not workspace.repo.root):
        raise HibiError("--write edits the working tree", "Run it in a checkout, without --ref or --staged.")
    if options.verifier_timeout is not None and not 0 < options.verifier_timeout <= 7 * 86400:
        raise HibiError("--verifier-timeout is out of range", "Give seconds: more than 0, at most a week.")


def _verdicts(checker: Checker, doc: str | None) -> list[Verdict]:
    if doc is None:
        return checker.verdicts()
    from ..check.select import in_document, require_path

    verdicts = in_document(checker, path := checker.workspace.path(doc))
    require_path(checker, path, verdicts)
    return verdicts


def _overview(found: Sequence[Document], verdicts: Sequence[Verdict]) -> list[DocumentSummary]:
    by_path: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        by_path.setdefault(verdict.doc.file, []).append(verdict)
    return [DocumentSummary(doc.path, doc.lifecycle, summarise(by_path.get(doc.path, []))) for doc in found]
