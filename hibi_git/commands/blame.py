"""`hibi blame`: a document, with the state of each claimed sentence and the commit that broke it."""

from typing import Literal

from hibi_engine.errors import HibiError
from hibi_engine.policy import Case, expiry
from hibi_engine.text import Text

from ..check.report import Reporter
from ..check.select import in_document
from ..check.verdict import Verdict
from ..history.historian import Historian
from ..history.states import Outcome, State, outcome
from ..project import Project
from ..results import CommitInfo, Data, Result, commit_infos, iso_time


class Extent(Data):
    """Lines count from 1 and columns, in characters, from 0. The end column is just past the sentence."""

    line: int
    column: int
    end_line: int
    end_column: int


class Blamed(Data):
    assertion_id: str
    state: Outcome
    extent: Extent | None  # None when the sentence is no longer in the document
    broken_by: str | None
    author: str | None
    age_seconds: int | None  # since that commit was written, or the TTL ran out
    verdict: Verdict


class BlameResult(Result, kw_only=True):
    action: Literal["blame"] = "blame"
    doc: str
    ref: str | None
    snapshot: str
    as_of: str  # what ages are counted to: now, or the time of --ref
    claims: list[Blamed]  # in the document's order
    lines: list[str]
    commits: dict[str, CommitInfo]
    saved: tuple[str, ...] = ()  # the files that --html and --svg wrote


def blame(project: Project, typed: str, ref: str | None, explain: bool, hints: bool) -> BlameResult:
    snapshot, path = project.snapshots.select(ref), project.path(typed)
    checker = Historian(project, project.ledger(), snapshot, ref)
    if (text := snapshot.text(path)) is None:
        hint = (
            "Name one document. For one that is gone, add --ref REV; for a folder, use `hibi history --doc`."
        )
        raise HibiError(f"{path or '.'} is not a file in {snapshot.label}", hint)
    cases, now = in_document(checker, path), checker.now
    reporter = Reporter(project, snapshot, explain, hints)
    claims = [
        _blamed(project, case, reporter.verdict(case), text, now)
        for case in cases
        if case.visible and case.doc.file == path
    ]
    claims.sort(
        key=lambda one: (one.extent.line, one.extent.column) if one.extent else (len(text.content), 0)
    )
    return BlameResult(
        doc=path,
        ref=snapshot.commit or None,
        snapshot=snapshot.label,
        as_of=iso_time(now),
        claims=claims,
        lines=text.content.removesuffix("\n").split("\n") if text.content else [],
        commits=commit_infos(project.repo, [claim.broken_by for claim in claims]),
    )


def _blamed(project: Project, case: Case, verdict: Verdict, text: Text, now: float) -> Blamed:
    state: State = "pending" if verdict.pending else "stale" if case.drifted or case.expired else "holding"
    commit = verdict.broken_by
    by = project.repo.authorship(commit) if commit and project.repo.is_commit(commit) else None
    since = by.time if by else expiry(case.event.terms.ttl) if case.expired else None
    extent = None
    if span := case.doc.span:
        (first, last), starts = text.lines_of(span), text.line_starts
        extent = Extent(first, span[0] - starts[first - 1], last, span[1] - starts[last - 1])
    age = None if since is None else max(0, int(now - since))
    return Blamed(case.id, outcome(state, case), extent, commit, by.name if by else None, age, verdict)
