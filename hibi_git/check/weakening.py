"""Whether an event that is not in the ledger yet would ask less of a claim, somewhere."""

from collections.abc import Sequence

from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.policy import weakening

from .checker import Checker


def weakens_at(checker: Checker, event: ClaimEvent, later: Sequence[Checker] = ()) -> str:
    """How it would weaken the claim from the checker's snapshot on, or "" if it would not.

    The claim may have been recorded or strengthened in the `later` ones, which the event reaches too.
    """
    if not all(checker.timeline.saw(event, index, checker.snapshot.id) for index in range(len(event.sides))):
        return ""
    ways = (compare(checker, one.standing(event.subject).event, event) for one in (checker, *later))
    return next(filter(None, ways), "")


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
