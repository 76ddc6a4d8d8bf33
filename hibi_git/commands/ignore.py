"""`hibi ignore`: accept a behavioral claim's changed evidence, until it changes again."""

from collections.abc import Sequence
from typing import Literal

from hibi_engine.errors import HibiError
from hibi_engine.remarks import ChangedEvidence

from ..check.select import claim_ids
from ..record.writer import Writer
from ..results import Data, Result


class Ignored(Data):
    claim_id: str
    event_id: str
    outcome: Literal["ignored", "unchanged"]  # unchanged when it was not at risk
    text: str
    accepted: tuple[ChangedEvidence, ...]


class IgnoreResult(Result, kw_only=True):
    action: Literal["ignore"] = "ignore"
    claim_id: str  # the first
    reason: str
    dry_run: bool
    results: list[Ignored]


def ignore(writer: Writer, typed: Sequence[str], reason: str, dry_run: bool) -> IgnoreResult:
    if not reason.strip():
        raise HibiError("the reason is empty", "Say why the sentence is still true.")
    results = [_ignore(writer, claim, reason) for claim in claim_ids(writer.checker, typed)]
    if not dry_run:
        writer.publish("Ignore changed evidence")
    return IgnoreResult(claim_id=results[0].claim_id, reason=reason, dry_run=dry_run, results=results)


def _ignore(writer: Writer, claim: str, reason: str) -> Ignored:
    verdict = writer.checker.verdict(claim)
    old = verdict.event
    if verdict.status != "in-force":
        raise HibiError(
            f"{claim} is {verdict.status} in {writer.snapshot.label}", "There is nothing to ignore."
        )
    if verdict.drifted:
        side = "code" if verdict.doc.holds else "sentence"
        hint = f"Only evidence can be ignored. If the sentence is true, run `hibi reanchor {claim}`."
        raise HibiError(f"the anchored {side} of {claim} has changed", hint)
    if not old.terms.behavior:
        raise HibiError(f"{claim} is not behavioral, so it has no evidence", "There is nothing to ignore.")
    if verdict.behavior != "at-risk":
        return Ignored(claim, old.id, "unchanged", old.text, ())
    places = zip(old.sides, (verdict.doc, *verdict.code), strict=True)
    sides = [writer.pinner.again(side, found, claim) for side, found in places]
    event = writer.attest(claim, sides, old.terms, old, action="ignore", reason=reason)
    return Ignored(claim, event.id, "ignored", event.text, verdict.remarks.changed_evidence)
