"""The result of `hibi retire`, for a person."""

from typing import TYPE_CHECKING

from ...phrases import shorten
from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.retire import RetireResult


def show_retire(result: "RetireResult", output: Output) -> None:
    screen = Terminal(output)
    for one in result.results:
        verb = "Retired" if one.outcome == "retired" else "Already retired"
        screen.line(screen.sign("clean"), f" {verb} {one.claim_id}  ", (f'"{shorten(one.text)}"', "italic"))
    dry_run_note(screen, result.dry_run)
