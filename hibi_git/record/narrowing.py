"""Offering a narrower anchor, with what each would have cost, and taking it when asked."""

from collections.abc import Iterable, Sequence
from itertools import islice, takewhile

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.model import Match, Side, Target
from hibi_engine.prose import sentence

from ..check.events import Pinned
from ..git.trunk import on_trunk
from ..results import Data, iso_time
from ..snapshot import Snapshot
from .pinning import Pinner
from .revising import Moves, Spot, code_spec, command, revision, sentence_now
from .spec import Spec
from .writer import Writer

MAX_OFFERS = 200  # of one batch; `--narrow` has no limit
MAX_COSTED = 20
TIRESOME = 2  # reanchors of one sentence, after which the offer is made again


class Cost(Data):
    """How many commits would have made the claim gate."""

    since: str | None  # None for the year before the snapshot; a date where less was read
    wide: int
    narrow: int


class Offer(Data):
    claim_id: str
    text: str
    sides: list[Pinned]  # what would take the place of the long sides
    reanchors: int  # so far, with this sentence
    command: str
    cost: Cost | UnsetType = UNSET


def narrowed(snapshot: Snapshot, words: str, sides: Sequence[Side], found: Sequence[Match]) -> Moves:
    """For each long code side, the parts of it that the sentence names."""
    moves = {}
    for index, (side, place) in enumerate(zip(sides, found, strict=True)):
        if side.node and place.span and place.state != "ambiguous":
            from hibi_engine.narrowing import is_long, narrower

            text = is_long(side) and snapshot.text(place.file)
            if text and (parts := narrower(words, text, place.span)):
                moves[index] = [Spot(place.file, *part) for part in parts]
    return moves


def narrow_sides(writer: Writer, sides: Sequence[Side], spec: Spec) -> list[Side]:
    """New sides, with the offer taken."""
    moves = narrowed(writer.snapshot, sentence(sides[0]), sides, _in_place(sides))
    if not moves:
        return list(sides)
    pinner = Pinner(writer.workspace, writer.snapshot, writer.base)  # a batch's may read paths from the root
    specs = {
        index: Spec(code=[code_spec(writer.workspace, spot) for spot in moves[index]]) for index in moves
    }
    parts = (pinner.code(specs[index]) if index in specs else [side] for index, side in enumerate(sides))
    return pinner.with_selectors([*dict.fromkeys(side for part in parts for side in part)], spec)


def narrow_spec(writer: Writer, claim: str, spec: Spec) -> Spec | None:
    """`spec`, with the offer for a recorded claim taken. None if there is none."""
    verdict = writer.checker.verdict(claim)
    event, found = verdict.event, writer.checker.matches(verdict.event)
    if not (
        moves := narrowed(writer.snapshot, sentence_now(writer.snapshot, event, found[0]), event.sides, found)
    ):
        return None
    for index, place in enumerate(found):
        if index and index not in moves:
            writer.pinner.again(event.sides[index], place, claim)  # refuses a side that is lost
    new = revision(writer.workspace, event, found, moves)
    # Whatever backed the wide anchor backs its parts, as long as nothing has changed.
    ref = event.terms.ref if spec.ref is None and not verdict.drifted else spec.ref
    return replace(spec, code=new.code, glob=new.glob, selector=spec.selector or new.selector, ref=ref)


def reanchors(writer: Writer, event: Attest) -> int:
    """How often the claim was attested again with the sentence that it has in the event."""
    earlier = (
        e for e in writer.ledger.claims.get(event.subject, ()) if isinstance(e, Attest) and e.seq < event.seq
    )
    return sum(1 for _ in takewhile(lambda one: one.text == event.text, earlier))


def offers(writer: Writer, claims: Iterable[str]) -> list[Offer]:
    """For those that the writer has just recorded, or reanchored yet again with the same sentence."""
    written = {event.subject: event for event in writer.events if isinstance(event, Attest)}
    events = (written[claim] for claim in dict.fromkeys(claims) if claim in written)
    due = (event for event in events if event.action == "record" or reanchors(writer, event) >= TIRESOME)
    tried = ((e, narrowed(writer.snapshot, e.text, e.sides, _in_place(e.sides))) for e in due)
    found = list(islice(((event, moves) for event, moves in tried if moves), MAX_OFFERS))
    off_trunk = bool(found) and not on_trunk(writer.workspace.repo)
    made = [_offer(writer, event, moves, off_trunk) for event, moves in found]
    priced = costs(writer, [(event.sides, moves) for event, moves in found[:MAX_COSTED]])
    for offer, cost in zip(made, priced, strict=False):
        offer.cost = cost or UNSET
    return made


def costs(writer: Writer, choices: Sequence[tuple[Sequence[Side], Moves]]) -> list[Cost | None]:
    """For each anchor, and the moves that would narrow it."""
    if not choices or not writer.snapshot.commit:
        return [None] * len(choices)
    from .churn import churn

    try:
        pairs = [_both(writer, sides, moves) for sides, moves in choices]
    except HibiError:
        return [None] * len(choices)
    counted = churn(writer.snapshot, {anchor for pair in pairs for anchor in pair})
    if not counted:
        return [None] * len(choices)
    since = None if counted.since is None else iso_time(counted.since)[:10]
    return [Cost(since, counted.gates[wide], counted.gates[narrow]) for wide, narrow in pairs]


def shown(snapshot: Snapshot, moves: Moves) -> list[Pinned]:
    spots = ((spot, snapshot.text(spot.file)) for spots in moves.values() for spot in spots)
    return [
        Pinned("code", spot.file, text.line_at(spot.span[0]), spot.symbol, text.slice(spot.span))
        for spot, text in spots
        if text
    ]


def _both(writer: Writer, sides: Sequence[Side], moves: Moves) -> tuple[tuple[Side, ...], tuple[Side, ...]]:
    kept = [side for index, side in enumerate(sides) if index and side.quote and index not in moves]
    parts = (_pin(writer.snapshot, spot) for spots in moves.values() for spot in spots)
    return (*kept, *(sides[index] for index in moves)), (*kept, *parts)


def _offer(writer: Writer, event: Attest, moves: Moves, off_trunk: bool) -> Offer:
    workspace = writer.workspace
    base = workspace.snapshots.at(writer.base)
    # Off the trunk, narrowing a claim that holds on the trunk narrows it there too, which has to be said.
    at_base = (workspace.grader.match_at_home(event.pin(at), base).holds for at in range(len(event.sides)))
    everywhere = ["--everywhere"] if off_trunk and all(at_base) else []
    accept = command(writer.checker, "reanchor", event.subject, "--narrow", *everywhere)
    return Offer(event.subject, event.text, shown(writer.snapshot, moves), reanchors(writer, event), accept)


def _pin(snapshot: Snapshot, spot: Spot) -> Side:
    text = snapshot.snapshots.text(spot.file, snapshot.blob(spot.file))
    return anchoring("code").pin(text, Target(symbol=spot.symbol) if spot.symbol else Target(chars=spot.span))


def _in_place(sides: Sequence[Side]) -> list[Match]:
    return [Match("unchanged", side.file, line=side.line, span=side.position) for side in sides]
