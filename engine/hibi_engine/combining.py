"""Step 4 of the in-force rule: which of a claim's sides and terms are demanded at a commit."""

from collections.abc import Collection, Mapping, Sequence

from .demands import Claim, Demand, Demands, Fate, kept
from .events import Attest, ClaimEvent, Retire
from .past import Past, edited, is_later, look, pins

Parents = Collection[str]


def inherit_demands(
    claim: Claim, commit: str, parents: Mapping[str, Demands], past: Past
) -> dict[str, Demand]:
    """The newest change to each demand that any parent has, less the sides that the commit reverts."""
    demands: dict[str, Demand] = {}
    for theirs in parents.values():
        for name, one in theirs.items():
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
    changed = edited(pins(demand.event), commit, parents, past)
    lost = [one for one in changed if any(past.match(one, parent).holds for parent in parents)]
    if not lost:
        return False
    if (own := claim.side_index(adder, name)) and past.match(adder.pin(own), before).holds:
        before = next(iter(past.parents(before)), before)
    if look(found) != look(past.match(pin, before)):
        return False
    if any(one.key != pin.key for one in lost):
        return True
    files = {pin.side.file, *(past.match(pin, parent).file for parent in parents)}
    return len(files) == 1 and past.blob(pin.side.file, commit) == past.blob(pin.side.file, before)


def add_demands(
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
    for name, one in own_demands(claim, event).items():
        if one.fate is Fate.KEPT:
            known = demands.get(name, one)
            demands[name] = one._replace(seq=max(one.seq, known.seq)) if known.fate is Fate.KEPT else one


def own_demands(claim: Claim, event: ClaimEvent) -> Demands:
    return {} if claim.is_plain or isinstance(event, Retire) else claim.demands(event)


def _brings_edit(event: Attest, commit: str, parents: Parents, past: Past) -> bool:
    """Whether the commit makes a span as attested, or has the sentence and edits a span."""
    if commit == event.base or past.precedes(commit, event.base):
        return False
    changed = edited(pins(event), commit, parents, past)
    if any(past.match(pin, commit).holds for pin in changed):
        return True
    return bool(changed) and past.match(event.pin(0), commit).holds and is_later(event, commit, past)


def _is_to_come(claim: Claim, event: Attest, name: str, commit: str, past: Past) -> bool:
    """Whether a side's code is not as attested, but still as in the event's base."""
    if not (index := claim.side_index(event, name)) or not past.is_known(event.base):
        return False
    found = past.match(event.pin(index), commit)
    return not found.holds and look(found) == look(past.match(event.pin(index), event.base))
