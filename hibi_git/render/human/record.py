"""The result of `hibi record`, for a person."""

from typing import TYPE_CHECKING

from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.record import RecordResult
from .attested import show_attested


def show_record(result: "RecordResult", output: Output) -> None:
    screen = Terminal(output)
    show_attested(screen, result.results, result.snapshot, result.offers or (), result.dry_run)
    dry_run_note(screen, result.dry_run)
