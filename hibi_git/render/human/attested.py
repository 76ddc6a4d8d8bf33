"""What the commands that add events say of them."""

from collections.abc import Sequence

from ...phrases import count
from ...record.attesting import Attested
from ...record.narrowing import Cost, Offer
from ..terminal import Terminal
from .sides import side_changes, side_line

SHOWN_IN_FULL = 20


def show_attested(
    screen: Terminal, results: Sequence[Attested], snapshot: str, offers: Sequence[Offer], dry_run: bool
) -> None:
    offered = {offer.claim_id: offer for offer in offers if screen.output.hints}
    verbs = {"recorded": "Recorded", "reanchored": "Reanchored", "unchanged": "Already recorded:"}
    for one in results[:SHOWN_IN_FULL]:
        screen.line(
            screen.sign("clean"),
            f" {verbs[one.outcome]} ",
            (one.claim_id, "bold"),
            (f" in {snapshot}", "dim"),
        )
        side_changes(screen, one.before or [], one.sides)
        if one.downgraded:
            screen.paragraph(
                ("Trust fell from verified to inferred, because no --ref says what backs it.", "yellow")
            )
        if offer := offered.get(one.claim_id):
            _offer(screen, offer, dry_run)
    if len(results) != 1:
        outcomes = [one.outcome for one in results]
        counts = ", ".join(f"{outcomes.count(name):,} {name}" for name in verbs if name in outcomes)
        screen.line((count(len(results), "claim"), "bold"), f": {counts}" if counts else "")
        if offered:
            is_everywhere = any("--everywhere" in one.command for one in offers)
            flags = "--narrow --everywhere" if is_everywhere else "--narrow"
            screen.line(
                f"  {len(offered):,} could gate less often. To narrow them, run this again with {flags}."
            )


def _offer(screen: Terminal, offer: Offer, dry_run: bool) -> None:
    tiresome = f"Reanchored {times(offer.reanchors)} with the same sentence. " if offer.reanchors else ""
    screen.paragraph((f"{tiresome}The sentence names less than this anchor holds. Narrower:", "yellow"))
    for side in offer.sides:
        side_line(screen, side, with_code=not side.symbol, indent=6)
    if offer.cost:
        screen.paragraph(comparison(offer.cost), indent=6)
    if dry_run:
        screen.line("      ", ("To take it, add --narrow.", "dim"))
    else:
        screen.line("      ", ("$ ", "dim"), (offer.command, "cyan"))


def comparison(cost: Cost) -> str:
    period = f"since {cost.since}" if cost.since else "in the last year"
    if not cost.wide and not cost.narrow:
        return f"Neither would have gated {period}."
    return f"The wide anchor would have gated {times(cost.wide)} {period}; this one, {times(cost.narrow)}."


def times(number: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(number, f"{number:,} times")
