"""The result of `hibi revoke`, for a person."""

from typing import TYPE_CHECKING

from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.revoke import RevokeResult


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
    dry_run_note(screen, result.dry_run)
