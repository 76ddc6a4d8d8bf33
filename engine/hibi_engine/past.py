"""What the in-force rule asks about commits: whether an event matches one, and what one has changed."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from .demands import Claim
from .events import MASK, Attest, ClaimEvent, Pin, Retire
from .model import Match, Side
from .thresholds import REANCHOR_SIMILARITY


class Past(Protocol):
    """A history. A commit is named by its id."""

    def match(self, pin: Pin, commit: str) -> Match: ...

    def hold(self, pins: Sequence[Pin], commit: str) -> bool:
        """Whether all these sides hold."""

    def has_gap(self, event: Retire, commit: str) -> bool:
        """Whether the place of the sentence is as the retirement's author saw it."""

    def blob(self, path: str, commit: str) -> str: ...

    def parents(self, commit: str) -> Sequence[str]: ...

    def time(self, commit: str) -> int: ...

    def is_known(self, base: str) -> bool:
        """Whether the repository has the commit. A rewrite of history may have taken it away."""

    def precedes(self, commit: str, base: str) -> bool:
        """Whether the commit is a proper ancestor of the base."""

    def contains(self, commit: str, base: str) -> bool:
        """Whether the base is the commit or an ancestor of it. An unknown base is not."""


def matches(event: ClaimEvent, commit: str, past: Past) -> bool:
    """Whether the commit is as the event's author saw it, and not before the event's base."""
    return not past.precedes(commit, event.base) and is_as_seen(event, commit, past)


def is_as_seen(event: ClaimEvent, commit: str, past: Past) -> bool:
    """Whether an attestation's sides all hold, or a retirement's are as its author saw them."""
    if isinstance(event, Attest):
        return past.hold(pins(event), commit) and not _awaits_its_edit(event, commit, past)
    for index, seen in enumerate(event.saw):
        found = past.match(pin := event.pin(index), commit)
        if isinstance(seen, Side):
            is_same = not found.holds and past.hold([Pin(f"{pin.key}.saw", seen, pin.base)], commit)
        else:
            is_same = found.holds if seen else found.state in ("orphaned", "ambiguous")
        if not is_same:
            return False
    return not event.gap or past.has_gap(event, commit)


def _awaits_its_edit(event: Attest, commit: str, past: Past) -> bool:
    """A side with only custom selectors always holds here, so a reanchor of it waits for its file's edit."""
    for side in event.sides if event.replaces else ():
        if side.custom and side.blob and not side.quote and past.is_known(event.base):
            before = past.blob(side.file, event.base)
            if before != side.blob and past.blob(side.file, commit) == before:
                return True
    return False


def pins(event: ClaimEvent) -> list[Pin]:
    return [event.pin(index) for index in range(len(event.sides))]


def is_untouched(claim: Claim, parent: str, commit: str, past: Past) -> bool:
    """Whether all the claim's spans are the same in the commit and its parent."""
    every = [pin for event in claim.events for pin in pins(event)]
    return not edited(every, commit, [parent], past)


def edited(among: Iterable[Pin], commit: str, parents: Iterable[str], past: Past) -> list[Pin]:
    """The sides that are as no parent has them."""
    looks = [(pin, look(past.match(pin, commit))) for pin in among]
    return [pin for pin, now in looks if all(look(past.match(pin, one)) != now for one in parents)]


def look(found: Match) -> object:
    """Equal for two matches of one side whose contents are equivalent."""
    return found.holds or (found.state, found.digest)


def has_sentence(event: Attest, commit: str, past: Past) -> bool:
    """Whether the sentence is there, or a slight rewording of it."""
    found, quote = past.match(event.pin(0), commit), event.doc.quote
    if found.state != "changed":
        return found.holds
    is_masked = quote is not None and MASK in quote.exact  # so there is no telling how slight
    return is_masked or (found.scores or {}).get("text-quote", 0) >= REANCHOR_SIMILARITY


def brings_sentence(event: Attest, commit: str, parents: Iterable[str], past: Past) -> bool:
    """Whether the commit has the sentence, or a slight rewording, and none of these parents does."""
    if not has_sentence(event, commit, past) or past.precedes(commit, event.base):
        return False
    before = (past.match(event.pin(0), parent) for parent in parents)
    if past.match(event.pin(0), commit).holds:
        return not any(found.holds for found in before)
    return all(found.state == "orphaned" for found in before)


def is_later(event: Attest, commit: str, past: Past) -> bool:
    """Only where neither the commit nor the event's base contains the other does a clock decide."""
    if commit == event.base or past.precedes(commit, event.base):
        return False
    return past.time(commit) >= event.time or past.contains(commit, event.base)
