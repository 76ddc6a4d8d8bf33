"""Whether an event that is not in the ledger yet would ask less of a claim, somewhere."""

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.policy import weakening

from .checker import Checker


def weakens_at(checker: Checker, event: ClaimEvent) -> str:
    """How it would weaken the claim in the checker's snapshot, or "" if it would not take effect or do so."""
    if not all(checker.timeline.saw(event, index, checker.snapshot.id) for index in range(len(event.sides))):
        return ""
    return compare(checker, checker.standing(event.subject).event, event)


def compare(checker: Checker, old: ClaimEvent | None, new: ClaimEvent) -> str:
    if not isinstance(old, Attest):
        return ""
    commit = checker.snapshot.id
    places = [
        checker.timeline.find(event, index, commit)
        for event in (old, new)
        for index in range(len(event.sides))
    ]
    return weakening(old, new, places)
