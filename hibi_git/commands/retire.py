"""`hibi retire`: stop enforcing claims."""

from collections.abc import Sequence
from typing import Literal

from ..check.select import claim_ids
from ..results import Data, Result
from ..write.writer import Writer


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
    for claim in claim_ids(writer.checker, typed):
        case, event = writer.checker.case(claim), writer.checker.standing(claim).event
        # One that is only inherited would not outlive a squash.
        if (
            event
            and case.status == "retired"
            and writer.checker.claim(claim).matches(event, writer.snapshot.id)
        ):
            results.append(Retired(claim, event.id, "unchanged", case.event.text))
        else:
            results.append(Retired(claim, writer.retire(claim, reason).id, "retired", case.event.text))
    if not dry_run:
        writer.publish("Retire")
    return RetireResult(count=len(results), dry_run=dry_run, results=results)
