"""The result of `hibi reanchor`, for a person."""

from typing import TYPE_CHECKING

from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.reanchor import ReanchorResult
from .attested import show_attested


def show_reanchor(result: "ReanchorResult", output: Output) -> None:
    screen = Terminal(output)
    if not isinstance(result.candidates, list):
        show_attested(screen, result.results, result.snapshot, result.offers or (), result.dry_run)
        return dry_run_note(screen, result.dry_run)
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
