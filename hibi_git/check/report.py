"""From cases to verdicts: where each side is, and what changed in the user's terms."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import UNSET

from hibi_engine.code import symbol_of
from hibi_engine.model import FILE_GONE, Change, Finding, Side
from hibi_engine.policy import Case, code_state, severity
from hibi_engine.remarks import NO_REMARKS, RESOLVED, Remarks, VerifierRun
from hibi_engine.standing import DRAFT

from ..project import Project
from ..results import Location
from ..snapshot import Snapshot
from .grader import UNREADABLE
from .proposals import mentions, proposal
from .remedies import remediation
from .verdict import Locations, SideReport, Summary, Verdict

AS_TEXT = "graded as text: hibi has no grammar for this file"
NOTE_CHARS = 100
EVIDENCE_NOTES = 8
URGENCY = {"gating": 0, "warning": 1, "clean": 2}


class Reporter:
    def __init__(
        self, project: Project, snapshot: Snapshot, explain: bool = False, hints: bool = True
    ) -> None:
        self.project, self.snapshot = project, snapshot
        self.explain, self.hints = explain, hints

    def verdicts(self, cases: Iterable[Case]) -> list[Verdict]:
        """Most urgent first, then as a reader meets them."""
        return sorted(map(self.verdict, cases), key=_place)

    def verdict(self, case: Case) -> Verdict:
        event, terms, level = case.event, case.event.terms, severity(case)
        code = [Location(found.file, found.line or None) for found in case.code]
        code += [Location(side.file, None) for side in event.sides[1 + len(code) :]]
        verdict = Verdict(
            event.subject,
            event.proposition,
            event.document,
            case.doc.state,
            code_state(case),
            case.expired,
            case.status == "pending",
            level == "gating",
            level,
            terms.trust,
            "retired" if case.status == "retired" else terms.enforcement,
            event.text,
            Locations(Location(case.doc.file, case.doc.line or None), code),
            case.broken_by if case.broken_by and case.broken_by != DRAFT else None,
            [],
            case.behavior or UNSET,
            owner=terms.owner or UNSET,
            ttl=terms.ttl or UNSET,
        )
        if self.explain or level != "clean":
            self._elaborate(verdict, case)
        elif any(map(_is_text, event.sides)):
            verdict.notes.append(AS_TEXT)
        if case.remarks is not NO_REMARKS:
            _remark(verdict, case.remarks)
        return verdict

    def _elaborate(self, verdict: Verdict, case: Case) -> None:
        findings = [case.doc, *case.code] + [None] * (len(case.event.sides) - 1 - len(case.code))
        verdict.sides = sides = [self._side(case, index, found) for index, found in enumerate(findings)]
        verdict.notes += [note for side in sides for note in side.notes]
        terms, note = mentions(case, sides, self.snapshot)
        if terms:
            verdict.mentioned = terms
            verdict.notes.append(note)
            verdict.proposal = proposal(case, sides, self.snapshot) or UNSET
        if case.event.drifted and case.drifted and case.broken_by == case.event.base:
            verdict.notes.append("it had drifted by the commit at which it was imported, or earlier")
        if case.expired:
            verdict.notes.append(f"expired: it was due for review by {case.event.terms.ttl}")
        # Code that is not graded under a changed sentence still decides whether a reanchor would work.
        skipped = range(1 + len(case.code), len(sides) if self.hints and case.doc.state == "changed" else 0)
        unseen = [self.project.grader.find(case.event, index, self.snapshot) for index in skipped]
        if self.hints and (remedy := remediation(case, verdict, self.snapshot, unseen)):
            verdict.remediation = remedy

    def _side(self, case: Case, index: int, found: Finding | None) -> SideReport:
        side = case.event.sides[index]
        if found is None:
            return SideReport(side.role, side.file, None, "skipped", symbol_of(side), [], ())
        report = SideReport(side.role, found.file, found.line or None, found.state, symbol_of(side), [], ())
        if found.state == "changed" and not found.rule.startswith(RESOLVED):
            report.changes, now = self.project.grader.changes(case.event, index, found, self.snapshot)
            report.now = now or UNSET
        report.notes = list(_notes(side, found, report.changes))
        if self.explain:
            report.rule, report.confidence, report.scores = found.rule, found.confidence, found.scores or {}
        return report


def summarise(cases: Sequence[Case]) -> Summary:
    """`total` is the number of verdicts, and the sum of the next three."""
    levels = Counter(severity(case) for case in cases if case.visible)
    statuses = Counter(case.status for case in cases)
    counts = levels["gating"], levels["warning"], levels["clean"]
    return Summary(sum(counts), *counts, statuses["pending"], statuses["retired"])


def describe(change: Change) -> str:
    old, new = shorten(change.old), shorten(change.new)
    what = f"{old} -> {new}" if old and new else f"removed {old}" if old else f"added {new}"
    return f"{change.subject}: {what}" if change.subject else what


def shorten(text: str, limit: int = NOTE_CHARS) -> str:
    line = " ".join(text[: 8 * limit].split())
    return line if len(line) <= limit else line[: limit - 3] + "..."


def _remark(verdict: Verdict, remarks: Remarks) -> None:
    verdict.changed_evidence, verdict.verifiers = (
        remarks.changed_evidence or UNSET,
        remarks.verifiers or UNSET,
    )
    verdict.advisories, verdict.graded_by = remarks.advisories or UNSET, remarks.graded_by or UNSET
    verdict.ungraded = remarks.ungraded or UNSET
    verdict.notes += remarks.notes
    stale = {(side.file, side.symbol) for side in verdict.sides or () if side.notes}
    news = [one for one in remarks.changed_evidence if (one.path, one.symbol) not in stale]
    for one in news[:EVIDENCE_NOTES]:
        verdict.notes.append(f"{one.path}{f':{one.line}' if one.line else ''}: {one.detail or one.kind}")
    if len(news) > EVIDENCE_NOTES:
        verdict.notes.append(f"and {len(news) - EVIDENCE_NOTES:,} more changes of evidence")
    verdict.notes += [verifier_note(run) for run in remarks.verifiers if run.outcome != "supported"]


def verifier_note(run: VerifierRun) -> str:
    return f"the verifier {run.kind}:{shorten(run.ref)} {run.detail}"


def _notes(side: Side, found: Finding, changes: Sequence[Change]) -> Iterable[str]:
    name = "the sentence" if side.role == "doc" else symbol_of(side) or "the code"
    if found.rule.startswith(RESOLVED):
        return
    if found.rule.startswith(UNREADABLE):
        yield found.rule.removeprefix(UNREADABLE)
    elif found.state == "orphaned":
        yield f"{side.file} is gone" if found.rule == FILE_GONE else f"{name} is no longer in {side.file}"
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


def _place(verdict: Verdict) -> tuple[object, ...]:
    doc = verdict.locations.doc
    return URGENCY[verdict.severity], not verdict.mentioned, doc.file, doc.line or 0, verdict.assertion_id
