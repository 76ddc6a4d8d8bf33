"""The result of `hibi ignore`, for a person."""

from typing import TYPE_CHECKING

from ...phrases import shorten
from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.ignore import IgnoreResult


def show_ignore(result: "IgnoreResult", output: Output) -> None:
    screen = Terminal(output)
    for one in result.results:
        verb = "Accepted the evidence of" if one.outcome == "ignored" else "Not at risk:"
        screen.line(screen.sign("clean"), f" {verb} {one.claim_id}  ", (f'"{shorten(one.text)}"', "italic"))
        for change in one.accepted:
            screen.line("    ", (output.place(change.path), "blue"), f"  {change.detail}")
    dry_run_note(screen, result.dry_run)
