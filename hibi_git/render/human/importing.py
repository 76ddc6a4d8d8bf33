"""The result of `hibi import`, for a person."""

from typing import TYPE_CHECKING

from ...phrases import count
from .. import Output
from ..terminal import Terminal, dry_run_note

if TYPE_CHECKING:
    from ...commands.importing import ImportResult


def show_import(result: "ImportResult", output: Output) -> None:
    screen = Terminal(output)
    screen.line(
        screen.sign("clean"),
        f" Imported {count(result.imported, 'claim')} from a {result.store_version} store",
        f"; {result.unchanged:,} here already." if result.unchanged else ".",
    )
    if result.drifted:
        screen.line(
            screen.sign("warning"),
            f" {count(len(result.drifted), 'claim')} came in stale. To see why: ",
            ("hibi check", "cyan"),
        )
    if result.pristine:
        paths = ", ".join(result.pristine)
        screen.line(f"  To keep banners out of {paths}, list them under `pristine` in .claims/config.json.")
    dry_run_note(screen, result.dry_run)
