"""Claims that ask less than they did: retired, revoked, with a weaker term, or with a side dropped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hibi_engine.demands import Fate, kept
from hibi_engine.events import Attest, ClaimEvent, Event, Retire, Revoke
from hibi_engine.ledger import Ledger
from hibi_engine.past import is_as_seen, matches, pins
from hibi_engine.policy import How, Verdict, dropped_sides, severity, weakening
from hibi_engine.standing import Standing

from .checker import Checker


class Weakening(NamedTuple):
    claim: str
    by: Event  # the retirement, revocation or attestation that did it
    how: How
    verdict: Verdict  # what the claim as it was gives in the later snapshot; its `event` is that claim


def weakened(was: Checker, now: Checker) -> list[Weakening]:
    """The claims of which `now` asks less than `was`. Their ledgers, their snapshots or both may differ."""
    is_same_snapshot = was.snapshot is now.snapshot
    ids = [
        id
        for id, events in was.ledger.claims.items()
        if events.ids != getattr(now.ledger.claims.get(id), "ids", None)
        or (len(events) > 1 and not is_same_snapshot)
    ]
    was.find(ids)
    ids = [id for id in ids if isinstance(was.standing(id).event, Attest)]
    now.find(ids)
    found = (_weakening(now, old) for id in ids if isinstance(old := was.in_force(id), Attest))
    return [one for one in found if one]


def spared(now: Checker, before: Sequence[Checker]) -> list[Weakening]:
    """The claims that held `before`, and would gate `now` if they had not been weakened, then or since.

    A claim whose sentence is gone is not among them.
    """
    broken = {id: list(_broken_between(id, before, now)) for id in _weakened_somewhere(now.ledger)}
    broken = {id: events for id, events in broken.items() if events}
    now.find(broken)
    found = []
    for id, events in broken.items():
        current = now.verdict(id, blame=False) if now.standing(id).event else None
        if current is None or severity(current) != "gating":
            ways = (one for event in events if (one := _weakening(now, event)))
            found += [one for one in ways if _profits(now, one, current)][:1]
    return found


def weakens_at(checker: Checker, event: ClaimEvent, later: Sequence[Checker] = ()) -> How | None:
    """How an event that is not in the ledger yet would weaken its claim from the checker's snapshot on.

    The claim may have been recorded or strengthened in the `later` ones, which the event reaches too.
    """
    if not is_as_seen(event, checker.snapshot.id, checker.timeline):
        return None
    ways = (compare(checker, one.in_force(event.subject), event) for one in (checker, *later))
    return next(filter(None, ways), None)


def compare(checker: Checker, old: ClaimEvent | None, new: ClaimEvent) -> How | None:
    """How the new event asks less than the old one, by where their sides are in the checker's snapshot."""
    if not isinstance(old, Attest) or old == new:
        return None
    return weakening(old, new, checker.matches(old), checker.matches(new))


def _weakening(now: Checker, old: Attest) -> Weakening | None:
    id, standing, new = old.subject, now.standing(old.subject), now.in_force(old.subject)
    if new == old:
        return None
    revocation = _revocation(now.ledger, old)
    by: Event | None
    if new is None:
        how, by = How.REVOKED if old.terms.enforcement == "enforced" else None, revocation
    else:
        how, by = compare(now, old, new), _dropper(now, old, standing) or new
        if revocation and new.seq < old.seq:
            by = revocation
    is_revert = how is How.SIDE and any(one.fate is Fate.REVERTED for one in standing.demands.values())
    if how is None or by is None or (is_revert and by is new):
        return None
    return Weakening(id, by, how, now.verdict_with(old))


def _dropper(now: Checker, old: Attest, standing: Standing) -> Attest | None:
    """The attestation that dropped one of the old demands. Later ones only pass that on."""
    claim = now.ledger.claim(old.subject)
    if not isinstance(standing.event, Attest) or all(one.id != old.id for one in claim.attestations):
        return None
    lost = kept(claim.demands(old)) & standing.demands.keys() - kept(standing.demands)
    drops = sorted(
        (standing.demands[name].seq, name) for name in lost if standing.demands[name].fate is Fate.DROPPED
    )
    return claim.author_of(drops[0][1], drops[0][0]) if drops else None


def _revocation(ledger: Ledger, event: Attest) -> Revoke | None:
    if event.id not in ledger.revoked:
        return None
    about = ledger.about.get(event.subject, ())
    return next((one for one in about if isinstance(one, Revoke) and one.event == event.id), None)


def _weakened_somewhere(ledger: Ledger) -> list[str]:
    """The claims that have an event that could weaken them. No event is read to find them."""
    ended = {one.subject for one in ledger.headings.values() if one.revokes or one.kind == "Retire"}
    changed = {
        id for id, events in ledger.claims.items() if len(events) > 1 and not ledger.claim(id).is_plain
    }
    return sorted(ended | changed)


def _broken_between(id: str, before: Sequence[Checker], now: Checker) -> Iterator[Attest]:
    """The attestations that matched before and do not now, newest first. Revoked ones count."""
    for event in now.ledger.about.get(id, ()):
        if not isinstance(event, Attest) or now.timeline.hold(pins(event), now.snapshot.id):
            continue
        if any(matches(event, one.snapshot.id, one.timeline) for one in before):
            yield event


def _profits(now: Checker, found: Weakening, current: Verdict | None) -> bool:
    """Whether it is the weakening that keeps the claim from gating, and not a reanchor."""
    if severity(found.verdict) != "gating" or found.verdict.doc.state == "orphaned":
        return False
    if current is None or isinstance(now.in_force(found.claim), Retire):
        return True
    if found.how is How.SUGGESTED and current.drifted:
        return True
    old, new = found.verdict.event, current.event
    return any(not lost.holds for lost in dropped_sides(old, new, now.matches(old), now.matches(new)))
