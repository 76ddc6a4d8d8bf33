"""`hibi retire`: stop enforcing claims."""

from collections.abc import Sequence
from typing import Literal

from hibi_engine.events import Retire
from hibi_engine.past import matches

from ..check.select import claim_ids
from ..record.writer import Writer
from ..results import Data, Result


class Retired(Data):
    claim_id: str
    event_id: str
    outcome: Literal["retired", "unchanged"]
    text: str


class RetireResult(Result, kw_only=True):
    action: Literal["retire"] = "retire"
    count: int
    dry_run: bool
    results: list[Retired]


def retire(writer: Writer, typed: Sequence[str], reason: str, dry_run: bool) -> RetireResult:
    results = []
    checker, claims = writer.checker, claim_ids(writer.checker, typed)
    for claim, verdict in zip(claims, checker.verdicts(claims, blame=False), strict=True):
        event = checker.standing(claim).event
        # One that is only inherited would not outlive a squash.
        if isinstance(event, Retire) and matches(event, writer.snapshot.id, checker.timeline):
            results.append(Retired(claim, event.id, "unchanged", verdict.event.text))
        else:
            results.append(Retired(claim, writer.retire(claim, reason).id, "retired", verdict.event.text))
    if not dry_run:
        writer.publish("Retire")
    return RetireResult(count=len(results), dry_run=dry_run, results=results)
