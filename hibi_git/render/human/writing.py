"""The commands that add events."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...check.report import shorten
from ...write.attesting import Attested
from ...write.narrowing import Cost, Offer
from .. import Output
from ..terminal import Terminal, count
from .sides import side_changes, side_line

if TYPE_CHECKING:
    from ...commands.lifecycle import LifecycleResult
    from ...commands.reanchor import ReanchorResult
    from ...commands.record import RecordResult
    from ...commands.retire import RetireResult
    from ...commands.revoke import RevokeResult

SHOWN_IN_FULL = 20


def show_record(result: "RecordResult", output: Output) -> None:
    screen = Terminal(output)
    _attested(screen, result.results, result.snapshot, result.offers or (), result.dry_run)
    _dry_run(screen, result.dry_run)


def show_reanchor(result: "ReanchorResult", output: Output) -> None:
    screen = Terminal(output)
    if not isinstance(result.candidates, list):
        _attested(screen, result.results, result.snapshot, result.offers or (), result.dry_run)
        return _dry_run(screen, result.dry_run)
    for one in result.candidates:
        why = "  changed by the same commit" if one.from_history else ""
        screen.line(
            (f"{one.similarity:4.0%}  ", "bold"),
            (output.place(one.file, one.line), "blue"),
            f"  {one.symbol}",
            (why, "dim"),
        )
        screen.paragraph((one.text, "italic"), indent=6)
        screen.line("      ", ("$ ", "dim"), (one.command, "cyan"))
    if not result.candidates:
        screen.line(f"Nothing in {result.snapshot} resembles it. If it is gone for good:")
        screen.line("  ", ("$ ", "dim"), (f"hibi retire {result.claim_id or 'ID'}", "cyan"))
    return None


def show_retire(result: "RetireResult", output: Output) -> None:
    screen = Terminal(output)
    for one in result.results:
        verb = "Retired" if one.outcome == "retired" else "Already retired"
        screen.line(screen.sign("clean"), f" {verb} {one.claim_id}  ", (f'"{shorten(one.text)}"', "italic"))
    _dry_run(screen, result.dry_run)


def show_revoke(result: "RevokeResult", output: Output) -> None:
    screen = Terminal(output)
    for one in result.results:
        verb = "Already revoked" if one.outcome == "unchanged" else one.outcome.capitalize()
        screen.line(screen.sign("clean"), f" {verb} {one.event_id}  ", (one.subject, "dim"))
    if result.purge:
        if others := result.purge.still_quoted_by:
            screen.line(screen.sign("warning"), f" Some of the same text is also in: {' '.join(others)}")
        screen.line(
            "Other copies still hold the text. To replace them (a gate allows this only in warn mode):"
        )
        for command in result.purge.commands:
            screen.line("  ", ("$ ", "dim"), (command, "cyan"))
    _dry_run(screen, result.dry_run)


def show_supersede(result: "LifecycleResult", output: Output) -> None:
    screen = Terminal(output)
    successor = f"; readers go to {output.place(result.successor)}" if result.successor else ""
    screen.line(
        screen.sign("clean"),
        f" {output.place(result.doc)} is {result.action}d{successor}  ",
        (result.event_id[:20], "dim"),
    )
    if result.moved:
        screen.line(f"  Moved {count(len(result.moved), 'claim')}.")
    for one in result.stranded:
        screen.line("  ", screen.sign("warning"), f" Stranded {one.claim_id}: {one.reason}")
        screen.paragraph((f'"{shorten(one.text)}"', "italic"))
    if result.stranded and output.hints:
        screen.line("  Reanchor those that still apply, and retire the rest:")
        screen.line(
            "  ", ("$ ", "dim"), ("hibi retire " + " ".join(one.claim_id for one in result.stranded), "cyan")
        )
    _dry_run(screen, result.dry_run)


show_archive = show_supersede


def _attested(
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
            flags = "--narrow" + " --everywhere" * any("--everywhere" in one.command for one in offers)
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


def _dry_run(screen: Terminal, dry_run: bool) -> None:
    if dry_run:
        screen.line(("Dry run: nothing was written.", "yellow"))
