"""What a new attestation changes about its claim, and whether a new event has the effect that it should."""

from collections.abc import Sequence

from msgspec.structs import replace

from hibi_engine.demands import Claim, Combined, Demands, changes_from, kept, name_sides, term_names
from hibi_engine.events import Attest, ClaimEvent
from hibi_engine.model import Match, Side
from hibi_engine.standing import Standing

from ..check.checker import Checker


def with_changes(checker: Checker, event: Attest) -> Attest:
    """The event, with names for its sides, and the demands that it adds to or drops from the claim here."""
    claim = checker.ledger.claim(event.subject)
    if not claim.events:
        return replace(event, side_names=name_sides(event.code, {}, {}, ()))
    old = checker.verdict(claim.id, blame=False).event
    names = _side_names(claim, old, checker.matches(old)[1:], event.code)
    before = checker.standing(claim.id).demands or claim.demands(old)
    return _changing(replace(event, side_names=names), before)


def dropping(event: Attest, claim: Claim, standing: Standing) -> Attest | None:
    """If the event leaves other attestations' demands in force, the event that drops those too.

    That happens in format 1, which can say so only by replacing the others.
    """
    if standing.event != event or not isinstance(claim.combined(event, standing.demands), Combined):
        return None
    left = kept(standing.demands) - kept(claim.demands(event))
    if event.format > 1:
        return _changing(event, standing.demands)
    others = (one.id for one in claim.attestations if left & kept(claim.demands(one)))
    return replace(event, replaces=tuple(sorted({*event.replaces, *others})))


def outcome(checker: Checker, event: ClaimEvent) -> tuple[Claim, Standing]:
    """The claim with the event, and its standing in the checker's snapshot."""
    ledger, standings = checker.ledger, checker.standings
    ids = ledger.claims[event.subject].ids
    claim = ledger.part(ids).with_events([event]).claim(event.subject)
    return claim, standings.evident(claim) or standings.find([claim], blame=False)[0]


def _changing(event: Attest, before: Demands) -> Attest:
    names = {*event.side_names, *term_names(event.terms)}
    return replace(event, changes=changes_from(before, names, event.seq))


def _side_names(claim: Claim, old: Attest, matches: Sequence[Match], new: Sequence[Side]) -> tuple[str, ...]:
    found = dict(zip(claim.side_names(old), matches, strict=True))
    same: dict[int, str] = {}
    for index, side in enumerate(new):
        places = (name for name, match in found.items() if name not in same.values() and _is_at(side, match))
        if name := next(places, ""):
            same[index] = name
    lost = [name for name, match in found.items() if match.state in ("orphaned", "ambiguous")]
    return name_sides(new, dict(zip(found, old.code, strict=True)), same, lost)


def _is_at(side: Side, found: Match) -> bool:
    """Whether a new side is where an old one was found. The ends of a changed span are not certain."""
    if not side.position or not found.span or side.file != found.file:
        return False
    overlaps = side.position[0] < found.span[1] and found.span[0] < side.position[1]
    return side.position == found.span or (found.state == "changed" and overlaps)
