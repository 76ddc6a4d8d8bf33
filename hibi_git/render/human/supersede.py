"""The result of `hibi supersede` and `hibi archive`, for a person."""

from typing import TYPE_CHECKING

from ...phrases import count, shorten
from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.lifecycle import LifecycleResult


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
    dry_run_note(screen, result.dry_run)
