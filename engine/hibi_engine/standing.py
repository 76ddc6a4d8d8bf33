"""Which of a claim's events is in force at a commit, and with which demands. docs/ledger.md states the rule.

`decide` is the rule: one commit, given its parents' standings. `evident` and `lasting` give the same answer
without the parents, where they can.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Protocol

from .demands import Claim, Demand, Demands, Fate, kept
from .events import MASK, Attest, ClaimEvent, Pin, Retire
from .model import Match, Side
from .thresholds import REANCHOR_SIMILARITY

DRAFT = "draft"
"""Stands in for a commit id: the working tree, the index, or a squash that was not made yet."""

UNBLAMED = "?"
"""Stands in for the commit that broke a claim, where nobody has looked for it."""


class Past(Protocol):
    """What the rule asks about commits."""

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


class Standing(NamedTuple):
    event: ClaimEvent | None  # None while the claim is pending
    broken_by: str = ""  # where the claim, an attestation, stopped holding
    demands: Demands = MappingProxyType({})  # the newest change to each that has arrived; none if it is plain


PENDING = Standing(None)
Parents = Mapping[str, Standing]


def decide(claim: Claim, commit: str, parents: Parents, past: Past) -> Standing:
    """The claim's standing at a commit."""
    demands = _inherit_demands(claim, commit, parents, past)
    undone = [claim.author_of(name, one.seq) for name, one in demands.items() if one.fate is Fate.REVERTED]
    inherited = _inherit(claim, commit, parents, undone, past)

    barred = inherited.replaces if inherited and inherited not in undone else ()
    matching = []
    for one in claim.events:
        if one.id not in barred and matches(one, commit, past):
            matching.append(one)
            if claim.is_plain:
                break  # the others could add nothing

    event = next(iter(matching), None) or inherited or _arrival(claim, commit, parents, past)
    if event and not claim.is_plain:
        _add_demands(claim, demands, event, matching, commit, parents, past)
    if not isinstance(event, Attest):
        return Standing(event, "", demands)
    if matching and (claim.is_plain or past.hold(pins(claim.combined(event, demands)), commit)):
        return Standing(event, "", demands)
    return Standing(event, _blame(claim, event, bool(matching), commit, parents, past), demands)


def evident(claim: Claim, commit: str, past: Past) -> Standing | None:
    """The standing, if nothing that came before the commit could change it."""
    for index, event in enumerate(claim.events):
        if not matches(event, commit, past):
            continue
        if index == 0 and claim.is_plain:
            return Standing(event)
        rivals = (one for one in claim.events if not _outranks(claim, event, one))
        if any(not past.precedes(commit, one.base) for one in rivals):
            return None
        return Standing(event, "", _own_demands(claim, event))
    if all(past.precedes(commit, e.base) or (commit == e.base and not _is_drifted(e)) for e in claim.events):
        return PENDING
    return None


def lasts(claim: Claim) -> bool:
    """Whether the newest event, once in force, stays so in every later commit that contains its base."""
    newest, *older = claim.events
    if isinstance(newest, Retire) and newest.saw[0] is not True:
        return False  # its sentence may return
    own = _own_demands(claim, newest).values()
    if any(one.seq == newest.seq and one.fate is Fate.KEPT for one in own):
        return False  # what it added may be reverted
    return all(one.id in newest.replaces and _outranks(claim, newest, one) for one in older)


def lasting(claim: Claim, commit: str, past: Past) -> Standing:
    """The standing at a commit where the newest event is known to be in force."""
    event = claim.events[0]
    is_stale = isinstance(event, Attest) and not matches(event, commit, past)
    return Standing(event, UNBLAMED if is_stale else "", _own_demands(claim, event))


def matches(event: ClaimEvent, commit: str, past: Past) -> bool:
    """Whether the commit is as the event's author saw it, and not before the event's base."""
    return not past.precedes(commit, event.base) and is_as_seen(event, commit, past)


def is_as_seen(event: ClaimEvent, commit: str, past: Past) -> bool:
    if isinstance(event, Attest):
        return past.hold(pins(event), commit)
    for index, seen in enumerate(event.saw):
        found = past.match(pin := event.pin(index), commit)
        if isinstance(seen, Side):
            is_same = not found.holds and past.hold([Pin(f"{pin.key}.saw", seen, pin.base)], commit)
        else:
            is_same = found.holds if seen else found.state in ("orphaned", "ambiguous")
        if not is_same:
            return False
    return not event.gap or past.has_gap(event, commit)


def pins(event: ClaimEvent) -> list[Pin]:
    return [event.pin(index) for index in range(len(event.sides))]


def is_untouched(claim: Claim, parent: str, commit: str, past: Past) -> bool:
    """Whether all the claim's spans are the same in the commit and its parent."""
    every = [pin for event in claim.events for pin in pins(event)]
    return not _edited(every, commit, [parent], past)


# Step 1: what a commit inherits.


def _inherit(
    claim: Claim, commit: str, parents: Parents, undone: Collection[Attest | None], past: Past
) -> ClaimEvent | None:
    offers = {
        parent: event
        for parent, (event, _, _) in parents.items()
        if event and not _revives(claim, event, parent, commit, past)
    }
    if len({event.id for event in offers.values()}) < 2:
        return next(iter(offers.values()), None)
    replacing = (e for parent, e in offers.items() if e not in undone and past.contains(parent, e.base))
    replaced = {id for event in replacing for id in event.replaces}
    offers = {parent: event for parent, event in offers.items() if event.id not in replaced} or offers
    untouched = [event for parent, event in offers.items() if is_untouched(claim, parent, commit, past)]

    def rank(event: ClaimEvent) -> tuple[bool, tuple[int, str]]:
        return isinstance(event, Attest) and past.match(event.pin(0), commit).holds, event.order

    return max(untouched or offers.values(), key=rank)


def _revives(claim: Claim, event: ClaimEvent, parent: str, commit: str, past: Past) -> bool:
    """Whether the event retired a sentence that had gone, and the commit brings the sentence back."""
    if not isinstance(event, Retire) or event.saw[0] is True:
        return False
    return any(_brings_sentence(one, commit, [parent], past) for one in claim.attestations)


def _inherit_demands(claim: Claim, commit: str, parents: Parents, past: Past) -> dict[str, Demand]:
    demands: dict[str, Demand] = {}
    for standing in parents.values():
        for name, one in standing.demands.items():
            demands[name] = max(one, demands.get(name, one), key=lambda its: (its.rank, its.event.order))
    for name, one in demands.items():
        if one.fate is Fate.KEPT and one.seq and _is_reverted(claim, name, one, commit, parents, past):
            demands[name] = one._replace(fate=Fate.REVERTED)
    return demands


def _is_reverted(claim: Claim, name: str, demand: Demand, commit: str, parents: Parents, past: Past) -> bool:
    """Whether the commit takes back the change that brought a side's code, and not just deletes that code."""
    index, adder = claim.side_index(demand.event, name), claim.author_of(name, demand.seq)
    if not index or not adder or not past.is_known(adder.base):
        return False
    pin, before = demand.event.pin(index), adder.base
    if (found := past.match(pin, commit)).holds:
        return False
    edited = _edited(pins(demand.event), commit, parents, past)
    lost = [one for one in edited if any(past.match(one, parent).holds for parent in parents)]
    if not lost:
        return False
    if (own := claim.side_index(adder, name)) and past.match(adder.pin(own), before).holds:
        before = next(iter(past.parents(before)), before)
    if _look(found) != _look(past.match(pin, before)):
        return False
    if any(one.key != pin.key for one in lost):
        return True
    files = {pin.side.file, *(past.match(pin, parent).file for parent in parents)}
    return len(files) == 1 and past.blob(pin.side.file, commit) == past.blob(pin.side.file, before)


# Step 3: with nothing inherited and no match, an attestation may come into force as stale.


def _arrival(claim: Claim, commit: str, parents: Parents, past: Past) -> Attest | None:
    for event in claim.attestations:
        if event.drifted and (not past.is_known(event.base) or past.contains(commit, event.base)):
            return event
    retired = [parent for parent, standing in parents.items() if standing.event]
    present = [event for event in claim.attestations if _has_sentence(event, commit, past)]
    for event in sorted(present, key=lambda one: not past.match(one.pin(0), commit).holds):
        if any(_brings_sentence(event, commit, [parent], past) for parent in retired):
            return event
        if commit != event.base and _brings_sentence(event, commit, parents, past):
            return event
        is_touched = not any(is_untouched(claim, parent, commit, past) for parent in parents)
        is_new = past.match(event.pin(0), commit).holds or _edited([event.pin(0)], commit, parents, past)
        if is_touched and is_new and _is_later(event, commit, past):
            return event
    return None


def _has_sentence(event: Attest, commit: str, past: Past) -> bool:
    """Whether the sentence is there, or a slight rewording of it."""
    found, quote = past.match(event.pin(0), commit), event.doc.quote
    if found.state != "changed":
        return found.holds
    is_masked = quote is not None and MASK in quote.exact  # so there is no telling how slight
    return is_masked or (found.scores or {}).get("text-quote", 0) >= REANCHOR_SIMILARITY


def _brings_sentence(event: Attest, commit: str, parents: Iterable[str], past: Past) -> bool:
    if not _has_sentence(event, commit, past) or past.precedes(commit, event.base):
        return False
    before = (past.match(event.pin(0), parent) for parent in parents)
    if past.match(event.pin(0), commit).holds:
        return not any(found.holds for found in before)
    return all(found.state == "orphaned" for found in before)


def _is_later(event: Attest, commit: str, past: Past) -> bool:
    """Only where neither the commit nor the event's base contains the other does a clock decide."""
    if commit == event.base or past.precedes(commit, event.base):
        return False
    return past.time(commit) >= event.time or past.contains(commit, event.base)


# Step 4: the demands that arrive.


def _add_demands(
    claim: Claim,
    demands: dict[str, Demand],
    event: ClaimEvent,
    matching: Sequence[ClaimEvent],
    commit: str,
    parents: Parents,
    past: Past,
) -> None:
    """A match brings all of an attestation's changes. A part of its edit brings only what it adds."""
    for other in reversed(claim.attestations):
        own, is_match = claim.demands(other), any(one is other for one in matching)
        newer = [name for name in own if name not in demands or own[name].rank > demands[name].rank]
        if is_match:
            demands.update({n: one for n, one in own.items() if n in newer or one.rank == demands[n].rank})
        elif (added := kept(own).intersection(newer)) and _brings_edit(other, commit, parents, past):
            demands.update({n: own[n] for n in added if not _is_to_come(claim, other, n, commit, past)})
    for name, one in _own_demands(claim, event).items():
        if one.fate is Fate.KEPT:
            known = demands.get(name, one)
            demands[name] = one._replace(seq=max(one.seq, known.seq)) if known.fate is Fate.KEPT else one


def _brings_edit(event: Attest, commit: str, parents: Parents, past: Past) -> bool:
    """Whether the commit makes a span as attested, or has the sentence and edits a span."""
    if commit == event.base or past.precedes(commit, event.base):
        return False
    edited = _edited(pins(event), commit, parents, past)
    if any(past.match(pin, commit).holds for pin in edited):
        return True
    return bool(edited) and past.match(event.pin(0), commit).holds and _is_later(event, commit, past)


def _is_to_come(claim: Claim, event: Attest, name: str, commit: str, past: Past) -> bool:
    """Whether a side's code is not as attested, but still as in the event's base."""
    if not (index := claim.side_index(event, name)) or not past.is_known(event.base):
        return False
    found = past.match(event.pin(index), commit)
    return not found.holds and _look(found) == _look(past.match(event.pin(index), event.base))


def _own_demands(claim: Claim, event: ClaimEvent) -> Demands:
    return {} if claim.is_plain or isinstance(event, Retire) else claim.demands(event)


def _outranks(claim: Claim, event: ClaimEvent, other: ClaimEvent) -> bool:
    """Whether it makes no difference to the event, where it matches, that the other has arrived."""
    if event.id in other.replaces:
        return False
    if claim.is_plain or isinstance(other, Retire):
        return True
    own = _own_demands(claim, event)
    return all(
        name in own
        and (own[name].rank >= one.rank or (own[name].fate, one.fate) == (Fate.KEPT, Fate.DROPPED))
        for name, one in claim.demands(other).items()
    )


# The commit that broke the claim.


def _blame(claim: Claim, event: Attest, is_match: bool, commit: str, parents: Parents, past: Past) -> str:
    """A parent in which the claim is stale already knows. One that left the spans alone knows best."""
    stale = {p: one for p, one in parents.items() if one.broken_by and (is_match or one.event is event)}
    if len({one.broken_by for one in stale.values()}) > 1:
        stale = {p: one for p, one in stale.items() if is_untouched(claim, p, commit, past)} or stale
    if stale:
        return next(iter(stale.values())).broken_by
    is_import = event.drifted and not any(one.event for one in parents.values())
    return event.base if is_import and event.base else commit


def _is_drifted(event: ClaimEvent) -> bool:
    return isinstance(event, Attest) and event.drifted


def _edited(among: Iterable[Pin], commit: str, parents: Iterable[str], past: Past) -> list[Pin]:
    """The sides that are as no parent has them."""
    looks = [(pin, _look(past.match(pin, commit))) for pin in among]
    return [pin for pin, look in looks if all(_look(past.match(pin, one)) != look for one in parents)]


def _look(found: Match) -> object:
    """Equal for two matches of one side whose contents are equivalent."""
    return found.holds or (found.state, found.digest)
