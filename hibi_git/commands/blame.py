"""`hibi blame`: a document, with the state of each claimed sentence and the commit that broke it."""

from typing import Literal

from hibi_engine.errors import HibiError
from hibi_engine.policy import Verdict, expiry
from hibi_engine.text import Text

from ..check.report import Reporter
from ..check.rows import VerdictRow
from ..check.select import in_document
from ..history.checking import checker_at
from ..history.states import Outcome, State, outcome
from ..results import CommitInfo, Data, Result, commit_infos, iso_time
from ..workspace import Workspace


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
    verdict: VerdictRow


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


def blame(workspace: Workspace, typed: str, ref: str | None, explain: bool, hints: bool) -> BlameResult:
    checker, path = checker_at(workspace, ref), workspace.path(typed)
    snapshot = checker.snapshot
    if (text := snapshot.text(path)) is None:
        hint = (
            "Name one document. For one that is gone, add --ref REV; for a folder, use `hibi history --doc`."
        )
        raise HibiError(f"{path or '.'} is not a file in {snapshot.label}", hint)
    verdicts, now = in_document(checker, path), checker.now
    reporter = Reporter(workspace, snapshot, explain, hints)
    claims = [
        _blamed(workspace, verdict, reporter.row(verdict), text, now)
        for verdict in verdicts
        if verdict.visible and verdict.doc.file == path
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
        commits=commit_infos(workspace.repo, [claim.broken_by for claim in claims]),
    )


def _blamed(workspace: Workspace, verdict: Verdict, row: VerdictRow, text: Text, now: float) -> Blamed:
    state: State = "pending" if row.pending else "stale" if verdict.drifted or verdict.expired else "holding"
    commit = row.broken_by
    by = workspace.repo.authorship(commit) if commit and workspace.repo.is_commit(commit) else None
    since = by.time if by else expiry(verdict.event.terms.ttl) if verdict.expired else None
    extent = None
    if span := verdict.doc.span:
        (first, last), starts = text.lines_of(span), text.line_starts
        extent = Extent(first, span[0] - starts[first - 1], last, span[1] - starts[last - 1])
    age = None if since is None else max(0, int(now - since))
    return Blamed(verdict.id, outcome(state, verdict), extent, commit, by.name if by else None, age, row)
