"""`hibi scan`: the facts that are false, and the sentences worth a claim."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import UNSET, UnsetType

from hibi_engine.errors import HibiError
from hibi_engine.events import Enforcement

from ..check.rows import Proposal
from ..results import CommitInfo, Data, Result, commit_infos
from ..scan.findings import causes, silent_row, stale_row
from ..scan.proposing import Proposer
from ..scan.report import Candidate, Silent, Stale
from ..scan.survey import Survey
from ..workspace import Workspace


class ScanSummary(Data):
    files: int
    stale: int  # places of false facts
    candidates: int
    holds: int
    unknown: int
    dismissed: int
    findings: int  # causes


class ScanResult(Result, kw_only=True):
    action: Literal["scan"] = "scan"
    ref: str | None
    exit_code: int
    shallow: bool
    summary: ScanSummary
    stale: list[Stale]
    candidates: list[Candidate]
    commits: dict[str, CommitInfo]
    unknown: list[Silent] | UnsetType = UNSET  # with --explain
    dismissed: list[Silent] | UnsetType = UNSET  # with --explain
    fixed: list[Proposal] | UnsetType = UNSET  # with --fix
    patch: str | UnsetType = UNSET  # with --fix --dry-run
    recorded: list[str] | UnsetType = UNSET  # the ids of the claims


Choose = Callable[[ScanResult], Sequence[Candidate]]


class ScanOptions(NamedTuple):
    docs: Sequence[str] = ()
    ref: str | None = None
    enforcement: Enforcement = "suggested"
    explain: bool = False
    fix: bool = False
    dry_run: bool = False


def scan(workspace: Workspace, options: ScanOptions, choose: Choose | None = None) -> ScanResult:
    """`choose` says which candidates to record."""
    if options.dry_run and not options.fix:
        raise HibiError("--dry-run shows what --fix would write", "Add --fix.")
    if options.fix and (options.ref is not None or not workspace.repo.root):
        raise HibiError("--fix edits the working tree", "Run it in a checkout, without --ref.")
    survey = Survey(workspace, options.ref, options.docs)
    edits = []
    if options.fix:
        from ..scan import fixing

        edits = fixing.certain_edits(survey)
        if edits and not options.dry_run:
            fixing.write(edits, workspace)
            survey = Survey(workspace, None, options.docs)
    for warning in survey.warnings:
        workspace.console.warn(warning)
    result = _result(workspace, survey, options)
    if options.dry_run:
        result.patch = fixing.patch(edits)
    elif options.fix:
        result.fixed = [line for edit in edits for line in edit.lines()]
    if choose:
        result.recorded = _record(workspace, options.ref, choose(result))
    return result


def _result(workspace: Workspace, survey: Survey, options: ScanOptions) -> ScanResult:
    stale = []
    for finding, cause in zip(survey.findings, causes(survey.findings), strict=True):
        doc = finding.judged.doc
        stale.append(
            stale_row(finding, cause, survey.text(doc), survey.summaries[doc], survey.may_write(doc))
        )
    candidates = Proposer(workspace, survey.project, options.enforcement).candidates(
        survey.facts, survey.summaries
    )
    states = Counter(one.fact.state for one in survey.facts)
    result = ScanResult(
        ref=survey.snapshot.commit or None,
        exit_code=2 if stale else 0,
        shallow=bool(workspace.repo.shallow_commits),
        summary=ScanSummary(
            files=len(survey.summaries),
            stale=len(stale),
            candidates=len(candidates),
            holds=states["holds"],
            unknown=states["unknown"],
            dismissed=len(survey.dismissed),
            findings=len({row.cause for row in stale}),
        ),
        stale=stale,
        candidates=candidates,
        commits=commit_infos(workspace.repo, {row.commit for row in stale}),
    )
    if options.explain:
        unknown = (one for one in survey.facts if one.fact.state == "unknown")
        rows = (silent_row(one, survey.text(one.doc)) for one in unknown)
        result.unknown = sorted(rows, key=lambda row: (row.doc, row.line))
        result.dismissed = [silent_row(one, survey.text(one.doc), why) for one, why in survey.dismissed]
    return result


def _record(workspace: Workspace, ref: str | None, chosen: Sequence[Candidate]) -> list[str]:
    from ..record.writer import Writer
    from .record import record_all

    if not chosen:
        return []
    writer = Writer(workspace, ref)
    writer.pinner.read_paths_from_root()
    done = record_all(writer, [row.claim for row in chosen]).results
    return list(dict.fromkeys(one.claim_id for one in done))
