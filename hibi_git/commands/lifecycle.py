"""`hibi supersede` and `hibi archive`: documents that readers should no longer trust."""

from typing import Literal

from hibi_engine.anchor import find
from hibi_engine.errors import HibiError
from hibi_engine.events import Lifecycle
from hibi_engine.policy import Verdict

from ..check.documents import lifecycles
from ..check.select import in_document, require_path
from ..record.writer import Writer
from ..results import Data, Result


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
    old, new = writer.workspace.path(old), writer.pinner.path(new)
    event, verdicts = _give_lifecycle(writer, old, "superseded", new)
    outcomes = [Affected(verdict.id, verdict.event.text, _move(writer, verdict, new)) for verdict in verdicts]
    if not dry_run:
        writer.publish("Supersede a document")
    moved, stranded = [one for one in outcomes if not one.reason], [one for one in outcomes if one.reason]
    return SupersedeResult(
        doc=old, successor=new, event_id=event, dry_run=dry_run, moved=moved, stranded=stranded
    )


def archive(writer: Writer, doc: str, successor: str | None, dry_run: bool) -> ArchiveResult:
    doc, successor = writer.workspace.path(doc), successor and writer.pinner.path(successor)
    event, verdicts = _give_lifecycle(writer, doc, "archived", successor or "")
    if not dry_run:
        writer.publish("Archive a document")
    stranded = [Affected(verdict.id, verdict.event.text, "its document is archived") for verdict in verdicts]
    return ArchiveResult(
        doc=doc, successor=successor, event_id=event, dry_run=dry_run, moved=[], stranded=stranded
    )


def _give_lifecycle(
    writer: Writer, path: str, lifecycle: Lifecycle, successor: str
) -> tuple[str, list[Verdict]]:
    """The event's id, and the claims that are in force in the document."""
    if path == successor:
        raise HibiError(f"{path} cannot replace itself", "Name another document.")
    verdicts = [verdict for verdict in in_document(writer.checker, path) if verdict.status == "in-force"]
    require_path(writer.checker, path, verdicts)
    if not any(path in (verdict.doc.file, verdict.event.doc.file) for verdict in verdicts):
        writer.pinner.text(path)
    if successor:
        writer.pinner.text(successor)
    event = lifecycles(writer.checker).get(path)
    if not event or (event.lifecycle, event.successor) != (lifecycle, successor):
        event = writer.mark(path, lifecycle, successor)
    return event.id, verdicts


def _move(writer: Writer, verdict: Verdict, path: str) -> str:
    """Point the claim at its sentence in another document. Returns why not, if it cannot."""
    event, pinner = verdict.event, writer.pinner
    doc = find(event.doc, pinner.text(path))
    if not doc.holds:
        return f"its sentence is {'several times' if doc.state == 'ambiguous' else 'not'} in {path}"
    code = writer.checker.matches(event)[1:]
    if not all(found.holds for found in code):
        return "its code has changed, and moving it would attest that"
    sides = [
        pinner.again(side, found, verdict.id) for side, found in zip(event.sides, (doc, *code), strict=True)
    ]
    writer.attest(verdict.id, sides, event.terms, event, action="supersede")
    return ""
