"""`hibi check`: grade the claims in one snapshot."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.policy import Case, severity

from ..check.checker import Checker
from ..check.documents import Document, documents
from ..check.events import EventReport, event_report
from ..check.report import Reporter, summarise
from ..check.resolving import resolving
from ..check.verdict import BannerChange, Summary, Verdict
from ..history.backlog import settle
from ..project import Project
from ..results import CommitInfo, Data, Result, commit_infos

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
    explain: bool = False
    hints: bool = True


class LedgerChange(Data):
    """A claim whose event in force differs from the fork point's. Reviewers cannot see it in a diff."""

    assertion_id: str
    change: Literal["recorded", "reanchored", "retired"]
    before: EventReport | None
    after: EventReport


class Since(Data):
    base: str | None  # the merge base
    preexisting: int  # claims that gate or warn for no new cause, and are left out
    changes: list[LedgerChange]


class DocumentSummary(Data):
    path: str
    lifecycle: str
    summary: Summary


class CheckResult(Result, kw_only=True):
    action: Literal["check"] = "check"
    ref: str | None  # the commit that was read, or that the working tree or index builds on
    snapshot: str
    exit_code: Literal[0, 2]
    summary: Summary
    verdicts: list[Verdict]
    documents: list[Document]
    commits: dict[str, CommitInfo]
    since: Since | UnsetType = UNSET
    overview: list[DocumentSummary] | UnsetType = UNSET
    banners: list[BannerChange] | UnsetType = UNSET  # the files that --write changed


def check(project: Project, options: Options) -> CheckResult:
    _require_sense(project, options)
    snapshot = project.snapshots.select(options.ref, options.staged)
    ledger = project.ledger()
    if options.with_ledger is not None:
        from ..share.forks import admitted, fetch_fork

        fork = fetch_fork(project, options.with_ledger)
        ledger = ledger.with_events(admitted(project, ledger, fork, snapshot, options.since))
    checker = Checker(project, ledger, snapshot)
    since: Since | UnsetType = UNSET
    with resolving(project, ledger, strict=True):
        cases = _cases(checker, options.doc)
        if options.run_verifiers:
            from ..verifiers import verified

            cases = verified(project, snapshot, cases, options.verifier_timeout or VERIFIER_SECONDS)
        shown, summary = [case for case in cases if case.visible], summarise(cases)
        if options.since is not None:
            shown, summary, since = _compare(checker, cases, options.since)
        if project.resolvers:
            shown = [project.resolvers.advise(case, snapshot) for case in shown]

    found = documents(checker, (case for case in cases if case.visible))
    banners: list[BannerChange] | UnsetType = UNSET
    if options.write:
        from ..banner import relocated, write_banners

        under = "" if options.doc is None else project.path(options.doc)
        if banners := write_banners(project, snapshot, cases, found, under):
            snapshot = project.snapshots.select()
            shown = [relocated(project, case, snapshot) for case in shown]

    verdicts = Reporter(project, snapshot, options.explain, options.hints).verdicts(shown)
    failing = {"gating": summary.gating, "warn": summary.gating + summary.warning, "never": 0}[
        options.fail_on
    ]
    return CheckResult(
        ref=snapshot.commit or None,
        snapshot=snapshot.label,
        exit_code=2 if failing else 0,
        summary=summary,
        verdicts=verdicts,
        documents=found,
        commits=commit_infos(project.repo, {verdict.broken_by for verdict in verdicts}),
        since=since,
        overview=_overview(found, cases) if options.overview else UNSET,
        banners=banners,
    )


def _require_sense(project: Project, options: Options) -> None:
    if options.write and (options.ref is not None or options.staged or not project.repo.root):
        raise HibiError("--write edits the working tree", "Run it in a checkout, without --ref or --staged.")
    if options.verifier_timeout is not None and not 0 < options.verifier_timeout <= 7 * 86400:
        raise HibiError("--verifier-timeout is out of range", "Give seconds: more than 0, at most a week.")


def _cases(checker: Checker, doc: str | None) -> list[Case]:
    if doc is None:
        settle(checker)
        return checker.cases()
    from ..check.select import in_document, require_path

    cases = in_document(checker, path := checker.project.path(doc))
    require_path(checker, path, cases)
    return cases


def _compare(now: Checker, cases: Sequence[Case], revision: str) -> tuple[list[Case], Summary, Since]:
    from ..check.ratchet import as_squashed, fork_points, worsened

    project = now.project
    forks = fork_points(project.repo, revision, now.snapshot)
    before = [Checker(project, now.ledger, project.snapshots.at(fork)) for fork in forks]
    cases = as_squashed(now, forks[0], cases) if forks else cases
    worse = worsened(now, before, cases)
    old = {case.id for case in cases if severity(case) != "clean"} - {case.id for case in worse}
    changes = [change for case in cases if (change := _ledger_change(now, before, case.id))]
    summary = summarise([case for case in cases if case.id not in old])
    return worse, summary, Since(forks[0] if forks else None, len(old), changes)


def _ledger_change(now: Checker, before: Sequence[Checker], id: str) -> LedgerChange | None:
    after = now.standing(id).event
    earlier = [checker.standing(id).event for checker in before] if after else []
    if after is None or any(event is after for event in earlier):
        return None
    old = next((event_report(now.ledger, event) for event in earlier if event), None)
    kind = "retired" if not isinstance(after, Attest) else "reanchored" if old else "recorded"
    return LedgerChange(id, kind, old, event_report(now.ledger, after))  # type: ignore[arg-type]


def _overview(found: Sequence[Document], cases: Sequence[Case]) -> list[DocumentSummary]:
    by_path: dict[str, list[Case]] = {}
    for case in cases:
        by_path.setdefault(case.doc.file, []).append(case)
    return [DocumentSummary(doc.path, doc.lifecycle, summarise(by_path.get(doc.path, []))) for doc in found]
