"""From verdicts to rows: where each side is, and what changed in the user's terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from msgspec import UNSET

from hibi_engine.code import symbol_of
from hibi_engine.model import About, Cause, Change, Match, Side
from hibi_engine.policy import Verdict, code_state, severity
from hibi_engine.remarks import NO_REMARKS, Remarks, VerifierRun
from hibi_engine.standing import DRAFT

from ..phrases import shorten
from ..results import Location, iso_time
from ..snapshot import Snapshot
from ..workspace import Workspace
from .rows import Locations, SideReport, Summary, VerdictRow, Weakened

if TYPE_CHECKING:
    from .weakening import Weakening

AS_TEXT = "graded as text: hibi has no grammar for this file"
EVIDENCE_NOTES = 8
URGENCY = {"gating": 0, "warning": 1, "clean": 2}


class Reporter:
    def __init__(
        self, workspace: Workspace, snapshot: Snapshot, explain: bool = False, hints: bool = True
    ) -> None:
        self.workspace, self.snapshot = workspace, snapshot
        self.explain, self.hints = explain, hints

    def rows(self, verdicts: Iterable[Verdict]) -> list[VerdictRow]:
        """Most urgent first, then as a reader meets them."""
        return sorted(map(self.row, verdicts), key=_place)

    def row(self, verdict: Verdict) -> VerdictRow:
        event, terms, level = verdict.event, verdict.event.terms, severity(verdict)
        code = [Location(found.file, found.line or None) for found in verdict.code]
        code += [Location(side.file, None) for side in event.sides[1 + len(code) :]]
        row = VerdictRow(
            event.subject,
            event.proposition,
            event.document,
            verdict.doc.state,
            code_state(verdict),
            verdict.expired,
            verdict.status == "pending",
            level == "gating",
            level,
            terms.trust,
            "retired" if verdict.status == "retired" else terms.enforcement,
            event.text,
            Locations(Location(verdict.doc.file, verdict.doc.line or None), code),
            verdict.broken_by if verdict.broken_by and verdict.broken_by != DRAFT else None,
            [],
            verdict.behavior or UNSET,
            owner=terms.owner or UNSET,
            ttl=terms.ttl or UNSET,
        )
        if self.explain or level != "clean":
            self._elaborate(row, verdict)
        elif any(map(_is_text, event.sides)):
            row.notes.append(AS_TEXT)
        if verdict.remarks is not NO_REMARKS:
            _remark(row, verdict.remarks)
        return row

    def weakened(self, found: "Weakening") -> Weakened:
        row, by = self.row(found.verdict), found.by
        would_gate = row.gates and found.verdict.drifted
        return Weakened(
            found.claim,
            row.locations.doc,
            row.text,
            found.how.value,
            by.id,
            by.author,
            iso_time(by.time),
            by.reason,
            would_gate,
            row.notes if would_gate else [],
        )

    def _elaborate(self, row: VerdictRow, verdict: Verdict) -> None:
        # A check in which every claim holds does not load these.
        from .proposals import mentions, proposal
        from .remedies import remediation

        matches = zip_longest(range(len(verdict.event.sides)), (verdict.doc, *verdict.code))
        row.sides = sides = [self._side(verdict, index, found) for index, found in matches]
        row.notes += [note for side in sides for note in side.notes]
        terms, note = mentions(verdict, sides, self.snapshot)
        if terms:
            row.mentioned = terms
            row.notes.append(note)
            row.proposal = proposal(verdict, sides, self.snapshot) or UNSET
        if verdict.event.drifted and verdict.drifted and verdict.broken_by == verdict.event.base:
            row.notes.append("it was stale by the commit at which it was imported, or earlier")
        if verdict.expired:
            row.notes.append(f"expired: it was due for review by {verdict.event.terms.ttl}")
        # Code that is not graded under a changed sentence still decides whether a reanchor would work.
        skipped = range(
            1 + len(verdict.code), len(sides) if self.hints and verdict.doc.state == "changed" else 0
        )
        unseen = [self.workspace.grader.find(verdict.event, index, self.snapshot) for index in skipped]
        if self.hints and (remedy := remediation(verdict, row, self.snapshot, unseen)):
            row.remediation = remedy

    def _side(self, verdict: Verdict, index: int, found: Match | None) -> SideReport:
        side = verdict.event.sides[index]
        if found is None:
            return SideReport(side.role, side.file, None, "skipped", symbol_of(side), [], ())
        report = SideReport(side.role, found.file, found.line or None, found.state, symbol_of(side), [], ())
        if found.state == "changed" and found.cause is not Cause.RESOLVER:
            report.changes, now = self.workspace.grader.changes(verdict.event, index, found, self.snapshot)
            report.now = now or UNSET
        report.notes = list(_notes(side, found, report.changes))
        if self.explain:
            report.rule, report.confidence, report.scores = found.rule, found.confidence, found.scores or {}
        return report


def summarise(verdicts: Sequence[Verdict]) -> Summary:
    """`total` is the number of verdicts, and the sum of the next three."""
    levels = Counter(severity(verdict) for verdict in verdicts if verdict.visible)
    statuses = Counter(verdict.status for verdict in verdicts)
    counts = levels["gating"], levels["warning"], levels["clean"]
    return Summary(sum(counts), *counts, statuses["pending"], statuses["retired"])


def describe(change: Change) -> str:
    if change.about is About.PLACE:
        return change.new
    old, new = shorten(change.old), shorten(change.new)
    what = f"{old} -> {new}" if old and new else f"removed {old}" if old else f"added {new}"
    return f"{change.subject}: {what}" if change.subject else what


def _remark(row: VerdictRow, remarks: Remarks) -> None:
    row.changed_evidence, row.verifiers = (
        remarks.changed_evidence or UNSET,
        remarks.verifiers or UNSET,
    )
    row.advisories, row.graded_by = remarks.advisories or UNSET, remarks.graded_by or UNSET
    row.ungraded = remarks.ungraded or UNSET
    row.notes += remarks.notes
    stale = {(side.file, side.symbol) for side in row.sides or () if side.notes}
    news = [one for one in remarks.changed_evidence if (one.path, one.symbol) not in stale]
    for one in news[:EVIDENCE_NOTES]:
        row.notes.append(f"{one.path}{f':{one.line}' if one.line else ''}: {one.detail or one.kind}")
    if len(news) > EVIDENCE_NOTES:
        row.notes.append(f"and {len(news) - EVIDENCE_NOTES:,} more changes of evidence")
    row.notes += [verifier_note(run) for run in remarks.verifiers if run.outcome != "supported"]


def verifier_note(run: VerifierRun) -> str:
    return f"the verifier {run.kind}:{shorten(run.ref)} {run.detail}"


def _notes(side: Side, found: Match, changes: Sequence[Change]) -> Iterable[str]:
    name = "the sentence" if side.role == "doc" else symbol_of(side) or "the code"
    if found.cause is Cause.RESOLVER:
        return
    if found.cause is Cause.UNREADABLE:
        yield found.detail
    elif found.state == "orphaned":
        yield (
            f"{side.file} is gone"
            if found.cause is Cause.FILE_GONE
            else f"{name} is no longer in {side.file}"
        )
    elif found.state == "ambiguous":
        places = ", ".join(f"{file}:{line}" for file, line in ((found.file, found.line), *found.rivals[:5]))
        yield f"{name} now fits several places: {places}"
    if found.file != side.file and found.span:
        yield f"moved from {side.file}"
    if found.renamed:
        yield f"renamed to {found.renamed}"
    yield from map(describe, changes)
    if found.state == "changed" and not changes and not found.renamed:
        yield f"{name} changed"
    if _is_text(side) and found.state != "orphaned":
        yield AS_TEXT


def _is_text(side: Side) -> bool:
    return side.node is not None and side.node.language == "text"


def _place(row: VerdictRow) -> tuple[object, ...]:
    doc = row.locations.doc
    return URGENCY[row.severity], not row.mentioned, doc.file, doc.line or 0, row.assertion_id
