"""The commands that add events."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...check.report import shorten
from ...write.attesting import Attested
from .. import Output
from ..terminal import Terminal, count
from .sides import side_changes

if TYPE_CHECKING:
    from ...commands.lifecycle import LifecycleResult
    from ...commands.reanchor import ReanchorResult
    from ...commands.record import RecordResult
    from ...commands.retire import RetireResult
    from ...commands.revoke import RevokeResult

SHOWN_IN_FULL = 20


def show_record(result: "RecordResult", output: Output) -> None:
    screen = Terminal(output)
    _attested(screen, result.results, result.snapshot)
    _dry_run(screen, result.dry_run)


def show_reanchor(result: "ReanchorResult", output: Output) -> None:
    screen = Terminal(output)
    if not isinstance(result.candidates, list):
        _attested(screen, result.results, result.snapshot)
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


def _attested(screen: Terminal, results: Sequence[Attested], snapshot: str) -> None:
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
    if len(results) != 1:
        outcomes = [one.outcome for one in results]
        counts = ", ".join(f"{outcomes.count(name):,} {name}" for name in verbs if name in outcomes)
        screen.line((count(len(results), "claim"), "bold"), f": {counts}" if counts else "")


def _dry_run(screen: Terminal, dry_run: bool) -> None:
    if dry_run:
        screen.line(("Dry run: nothing was written.", "yellow"))
