"""What gates, what warns, and what counts as weakening a claim."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Literal

import msgspec
from msgspec import Struct

from .errors import HibiError
from .events import Attest, ClaimEvent, Retire, Terms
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
    code = verdict.event.code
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


class How(StrEnum):
    """The ways in which an event can ask less of a claim."""

    RETIRED = "retires the claim"
    REVOKED = "revokes the claim"
    SUGGESTED = "makes the claim suggested"
    VERIFIER = "drops a verifier"
    BEHAVIOR = "stops watching the claim's evidence"
    TTL = "removes the claim's TTL"
    SIDE = "drops or moves a side"


def weakening(old: Attest, new: ClaimEvent, before: Sequence[Match], after: Sequence[Match]) -> How | None:
    """How `new` asks less than `old`, if it does. The matches are those of their sides, in one snapshot."""
    if old.terms.enforcement == "suggested":
        return None
    if isinstance(new, Retire):
        return How.RETIRED
    if how := weaker_term(old.terms, new.terms):
        return how
    return How.SIDE if dropped_sides(old, new, before, after) else None


def weaker_term(old: Terms, new: Terms) -> How | None:
    if old.enforcement == "enforced" and new.enforcement == "suggested":
        return How.SUGGESTED
    if not set(old.verifiers) <= set(new.verifiers):
        return How.VERIFIER
    if old.behavior and not new.behavior:
        return How.BEHAVIOR
    return How.TTL if old.ttl and not new.ttl else None


def dropped_sides(old: Attest, new: Attest, before: Sequence[Match], after: Sequence[Match]) -> list[Match]:
    """Of the old sides that no new one covers. Giving a successor to a span that is gone drops nothing."""
    places = list(zip(new.sides, after, strict=True))
    lost = [
        found
        for side, found in zip(old.sides, before, strict=True)
        if not side.coarse and not any(_covers(other, place, side, found) for other, place in places)
    ]
    has_successors = sum(not side.coarse for side in new.sides) >= sum(not side.coarse for side in old.sides)
    is_repair = has_successors and all(found.state in ("orphaned", "ambiguous") for found in lost)
    return [] if is_repair else lost


def _covers(new: Side, place: Match, old: Side, found: Match) -> bool:
    """The ends of a changed span are not certain, so half of it will do."""
    if (new.role, place.file) != (old.role, found.file):
        return False
    # Selectors of the same kinds may follow an edit of their file.
    if new.custom != old.custom and (new.blob == old.blob or _kinds(new) != _kinds(old)):
        return False
    if not place.span or not found.span:
        return place.span == found.span
    shared = min(place.span[1], found.span[1]) - max(place.span[0], found.span[0])
    length = found.span[1] - found.span[0]
    if found.state == "changed":
        return 2 * shared >= length
    return place.span == found.span


def _kinds(side: Side) -> list[str]:
    return sorted(msgspec.json.decode(selector)["kind"] for selector in side.custom)
