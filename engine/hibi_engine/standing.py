"""Which of a claim's events is in force at a commit, and with which demands. docs/ledger.md states the rule.

`decide` is the rule: one commit, given its parents' standings. `evident` and `lasting` give the same answer
without the parents, where they can.
"""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from .combining import add_demands, inherit_demands, own_demands
from .demands import Claim, Demands, Fate
from .events import Attest, ClaimEvent, Retire
from .past import Past, brings_sentence, edited, has_sentence, is_later, is_untouched, matches, pins

DRAFT = "draft"
"""Stands in for a commit id: the working tree, the index, or a squash that was not made yet."""

UNBLAMED = "?"
"""Stands in for the commit that broke a claim, where nobody has looked for it."""


class Standing(NamedTuple):
    event: ClaimEvent | None  # None while the claim is pending
    broken_by: str = ""  # where the claim, an attestation, stopped holding
    demands: Demands = MappingProxyType({})  # the newest change to each that has arrived; none if it is plain


PENDING = Standing(None)
Parents = Mapping[str, Standing]


def decide(claim: Claim, commit: str, parents: Parents, past: Past) -> Standing:
    """The claim's standing at a commit."""
    demands = inherit_demands(claim, commit, {id: one.demands for id, one in parents.items()}, past)
    undone = [claim.author_of(name, one.seq) for name, one in demands.items() if one.fate is Fate.REVERTED]
    inherited = _inherit(claim, commit, parents, undone, past)

    # Step 2: the events that match, newest first.
    barred = inherited.replaces if inherited and inherited not in undone else ()
    matching = []
    for one in claim.events:
        if one.id not in barred and matches(one, commit, past):
            matching.append(one)
            if claim.is_plain:
                break  # the others could add nothing

    event = next(iter(matching), None) or inherited or _arrival(claim, commit, parents, past)
    if event and not claim.is_plain:
        add_demands(claim, demands, event, matching, commit, parents, past)
    if not isinstance(event, Attest):
        return Standing(event, "", demands)
    if matching and (claim.is_plain or past.hold(pins(claim.combined(event, demands)), commit)):
        return Standing(event, "", demands)
    return Standing(event, _blame(claim, event, bool(matching), commit, parents, past), demands)


def _inherit(
    claim: Claim, commit: str, parents: Parents, undone: Collection[Attest | None], past: Past
) -> ClaimEvent | None:
    """Step 1: the event that the commit takes from its parents."""
    offers = {
        parent: event
        for parent, (event, _, _) in parents.items()
        if event and not _revives(claim, event, parent, commit, past)
    }
    if len({event.id for event in offers.values()}) < 2:
        return next(iter(offers.values()), None)
    # A line that forked before an event's base can match the event by chance, so it counts for less.
    later = {parent for parent, event in offers.items() if past.contains(parent, event.base)}
    replaced = {id for parent in later if offers[parent] not in undone for id in offers[parent].replaces}

    def rank(parent: str) -> tuple[object, ...]:
        event = offers[parent]
        is_about_this = isinstance(event, Attest) and past.match(event.pin(0), commit).holds
        is_same = is_untouched(claim, parent, commit, past)
        return event.id not in replaced, is_same, is_about_this, parent in later, event.order

    return offers[max(offers, key=rank)]


def _revives(claim: Claim, event: ClaimEvent, parent: str, commit: str, past: Past) -> bool:
    """Whether the event retired a sentence that had gone, and the commit brings the sentence back."""
    if not isinstance(event, Retire) or event.saw[0] is True:
        return False
    return any(brings_sentence(one, commit, [parent], past) for one in claim.attestations)


def _arrival(claim: Claim, commit: str, parents: Parents, past: Past) -> Attest | None:
    """Step 3: with nothing inherited and no match, the attestation that comes into force as stale."""
    for event in claim.attestations:
        if event.drifted and (not past.is_known(event.base) or past.contains(commit, event.base)):
            return event
    retired = [parent for parent, standing in parents.items() if standing.event]
    present = [event for event in claim.attestations if has_sentence(event, commit, past)]
    for event in sorted(present, key=lambda one: not past.match(one.pin(0), commit).holds):
        if any(brings_sentence(event, commit, [parent], past) for parent in retired):
            return event
        if commit != event.base and brings_sentence(event, commit, parents, past):
            return event
        is_touched = not any(is_untouched(claim, parent, commit, past) for parent in parents)
        is_new = past.match(event.pin(0), commit).holds or edited([event.pin(0)], commit, parents, past)
        if is_touched and is_new and is_later(event, commit, past):
            return event
    return None


def _blame(claim: Claim, event: Attest, is_match: bool, commit: str, parents: Parents, past: Past) -> str:
    """The commit that broke the claim: as in a parent where it is stale too, or else this one."""
    stale = {p: one for p, one in parents.items() if one.broken_by and (is_match or one.event is event)}
    if len({one.broken_by for one in stale.values()}) > 1:
        stale = {p: one for p, one in stale.items() if is_untouched(claim, p, commit, past)} or stale
    if stale:
        return next(iter(stale.values())).broken_by
    is_import = event.drifted and not any(one.event for one in parents.values())
    return event.base if is_import and event.base else commit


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
        return Standing(event, "", own_demands(claim, event))
    return PENDING if is_unborn(claim, commit, past) else None


def is_unborn(claim: Claim, commit: str, past: Past) -> bool:
    """Whether the commit is too early for any event to be in force without matching."""
    return all(
        past.precedes(commit, e.base) or (commit == e.base and not _is_drifted(e)) for e in claim.events
    )


def lasts(claim: Claim) -> bool:
    """Whether the newest event, once in force, stays so in every later commit that contains its base."""
    newest, *older = claim.events
    if isinstance(newest, Retire) and newest.saw[0] is not True:
        return False  # its sentence may return
    return claim.is_plain and all(one.id in newest.replaces for one in older)


def lasting(claim: Claim, commit: str, past: Past) -> Standing:
    """The standing at a commit where the newest event of a claim that `lasts` is known to be in force."""
    event = claim.events[0]
    is_stale = isinstance(event, Attest) and not matches(event, commit, past)
    return Standing(event, UNBLAMED if is_stale else "")


def _outranks(claim: Claim, event: ClaimEvent, other: ClaimEvent) -> bool:
    """Whether it makes no difference to the event, where it matches, that the other has arrived."""
    if event.id in other.replaces:
        return False
    if claim.is_plain or isinstance(other, Retire):
        return True
    own = own_demands(claim, event)
    return all(
        name in own
        and (own[name].rank >= one.rank or (own[name].fate, one.fate) == (Fate.KEPT, Fate.DROPPED))
        for name, one in claim.demands(other).items()
    )


def _is_drifted(event: ClaimEvent) -> bool:
    return isinstance(event, Attest) and event.drifted
