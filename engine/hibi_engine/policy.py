"""What gates, what warns, and what counts as weakening a claim."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal

from msgspec import Struct

from .errors import HibiError
from .events import Attest, ClaimEvent, Retire
from .model import Match, Side, State
from .remarks import NO_REMARKS, Remarks

Status = Literal["in-force", "pending", "retired"]
Severity = Literal["clean", "warning", "gating"]
BehaviorState = Literal["unverified", "at-risk", "supported", "refuted"]
ListState = Literal[
    "all",
    "gating",
    "warning",
    "clean",
    "orphaned",
    "suggested",
    "pending",
    "retired",
    "stranded",
    "duplicate",
]

STATES: tuple[State, ...] = ("unchanged", "moved", "changed", "ambiguous", "orphaned")


class Verdict(Struct, gc=False):
    """One claim in one snapshot."""

    event: Attest  # the one in force; for a pending or retired claim, the one that fits best
    status: Status
    doc: Match
    code: tuple[Match, ...]  # empty when the sentence does not hold
    broken_by: str = ""
    expired: bool = False
    behavior: BehaviorState | None = None
    remarks: Remarks = NO_REMARKS

    @property
    def id(self) -> str:
        return self.event.subject

    @property
    def drifted(self) -> bool:
        return not (self.doc.holds and all(found.holds for found in self.code))

    @property
    def visible(self) -> bool:
        """Whether it gets a verdict. The rest are only counted."""
        return self.status == "in-force" or (self.status == "pending" and self.doc.holds)


def code_state(verdict: Verdict) -> State | Literal["skipped"]:
    if not verdict.doc.holds:
        return "skipped"
    return max((found.state for found in verdict.code), key=STATES.index, default="unchanged")


def severity(verdict: Verdict) -> Severity:
    """The one place that decides what gates."""
    if not verdict.visible:
        return "clean"
    if verdict.status == "pending":
        return "warning" if verdict.drifted else "clean"
    stale = verdict.drifted or verdict.expired
    if not stale and verdict.behavior != "refuted":
        return "warning" if verdict.behavior == "at-risk" or verdict.remarks.ungraded else "clean"
    code = verdict.event.sides[1:]
    only_coarse = bool(code) and all(side.coarse for side in code)
    if verdict.event.terms.enforcement == "suggested" or (only_coarse and verdict.behavior != "refuted"):
        return "warning"
    return "gating"


def expiry(ttl: str) -> float:
    """When a TTL runs out. A date lasts to its end; a time with no zone is UTC."""
    try:
        moment = datetime.fromisoformat(ttl)
        if len(ttl) <= len("2000-01-01"):
            moment += timedelta(days=1, microseconds=-1)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        raise HibiError(f"the TTL {ttl} is not a date", "Write it as YYYY-MM-DD.") from None


def weakening(old: Attest, new: ClaimEvent, places: Sequence[Match]) -> str:
    """How `new` asks less than `old`, or "". `places` are the sides of `old`, then of `new`, somewhere."""
    if old.terms.enforcement == "suggested":
        return ""
    if isinstance(new, Retire):
        return "retires the claim"
    if new.terms.enforcement == "suggested":
        return "makes the claim suggested"
    if not set(old.terms.verifiers) <= set(new.terms.verifiers):
        return "drops a verifier"
    if old.terms.behavior and not new.terms.behavior:
        return "stops watching the claim's evidence"
    before, after = places[: len(old.sides)], places[len(old.sides) :]
    kept = {_pinned(side, found) for side, found in zip(new.sides, after, strict=True)}
    lost = [
        found
        for side, found in zip(old.sides, before, strict=True)
        if not side.coarse and _pinned(side, found) not in kept
    ]
    # To give a span that is gone a successor is the repair that it asks for.
    has_successors = sum(not side.coarse for side in new.sides) >= sum(not side.coarse for side in old.sides)
    is_repair = has_successors and all(found.state in ("orphaned", "ambiguous") for found in lost)
    return "drops or moves a side" if lost and not is_repair else ""


def _pinned(side: Side, found: Match) -> object:
    return side.role, found.file, found.span, side.custom
