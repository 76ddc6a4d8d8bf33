"""`hibi supersede` and `hibi archive`: documents that readers should no longer trust."""

from typing import Literal

from hibi_engine.anchor import find
from hibi_engine.errors import HibiError
from hibi_engine.events import Lifecycle
from hibi_engine.policy import Case

from ..check.documents import marks_in_force
from ..check.select import in_document, require_path
from ..results import Data, Result
from ..write.writer import Writer


class Affected(Data):
    claim_id: str
    text: str
    reason: str = ""  # why it is stranded


class LifecycleResult(Result, kw_only=True):
    doc: str
    successor: str | None
    event_id: str
    dry_run: bool
    moved: list[Affected]
    stranded: list[Affected]  # still in force, in a document that is no longer active


class SupersedeResult(LifecycleResult, kw_only=True):
    action: Literal["supersede"] = "supersede"


class ArchiveResult(LifecycleResult, kw_only=True):
    action: Literal["archive"] = "archive"


def supersede(writer: Writer, old: str, new: str, dry_run: bool) -> SupersedeResult:
    old, new = writer.project.path(old), writer.pinner.path(new)
    event, cases = _mark(writer, old, "superseded", new)
    outcomes = [Affected(case.id, case.event.text, _move(writer, case, new)) for case in cases]
    if not dry_run:
        writer.publish("Supersede a document")
    moved, stranded = [one for one in outcomes if not one.reason], [one for one in outcomes if one.reason]
    return SupersedeResult(
        doc=old, successor=new, event_id=event, dry_run=dry_run, moved=moved, stranded=stranded
    )


def archive(writer: Writer, doc: str, successor: str | None, dry_run: bool) -> ArchiveResult:
    doc, successor = writer.project.path(doc), successor and writer.pinner.path(successor)
    event, cases = _mark(writer, doc, "archived", successor or "")
    if not dry_run:
        writer.publish("Archive a document")
    stranded = [Affected(case.id, case.event.text, "its document is archived") for case in cases]
    return ArchiveResult(
        doc=doc, successor=successor, event_id=event, dry_run=dry_run, moved=[], stranded=stranded
    )


def _mark(writer: Writer, path: str, lifecycle: Lifecycle, successor: str) -> tuple[str, list[Case]]:
    """The mark's id, and the claims that are in force in the document."""
    if path == successor:
        raise HibiError(f"{path} cannot replace itself", "Name another document.")
    cases = [case for case in in_document(writer.checker, path) if case.status == "in-force"]
    require_path(writer.checker, path, cases)
    if not any(path in (case.doc.file, case.event.sides[0].file) for case in cases):
        writer.pinner.text(path)
    if successor:
        writer.pinner.text(successor)
    mark = marks_in_force(writer.checker).get(path)
    if not mark or (mark.lifecycle, mark.successor) != (lifecycle, successor):
        mark = writer.mark(path, lifecycle, successor)
    return mark.id, cases


def _move(writer: Writer, case: Case, path: str) -> str:
    """Point the claim at its sentence in another document. Returns why not, if it cannot."""
    event, pinner = case.event, writer.pinner
    doc = find(event.sides[0], pinner.text(path))
    if not doc.holds:
        return f"its sentence is {'several times' if doc.state == 'ambiguous' else 'not'} in {path}"
    code = [writer.project.grader.find(event, index, writer.snapshot) for index in range(1, len(event.sides))]
    if not all(found.holds for found in code):
        return "its code has drifted, and moving it would attest that"
    sides = [
        pinner.again(side, found, case.id) for side, found in zip(event.sides, (doc, *code), strict=True)
    ]
    writer.attest(case.id, sides, event.terms, event, action="supersede")
    return ""
