"""The result of `hibi sync`, for a person."""

import shlex
from typing import TYPE_CHECKING

from ...ledger import refs
from ...phrases import count
from .. import Output
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...commands.sync import SyncResult


def show_sync(result: "SyncResult", output: Output) -> None:
    screen = Terminal(output)
    for line in result.server_said:
        screen.line(("remote: ", "dim"), line)
    adopted = f", adopted {result.adopted:,} from the fork" if result.adopted else ""
    screen.line(
        screen.sign("clean"),
        f" {result.remote}: fetched {count(result.fetched, 'event')}, pushed {result.pushed:,}{adopted}.",
    )
    if result.kept_back:
        screen.line(f"  Kept back {count(result.kept_back, 'event')} about text that it does not have.")
        screen.line("  Commit and push it, then sync again; or, just before the push: hibi sync --with-head")
    if result.needs_upgrade:
        screen.line(
            f"  Kept back {count(result.needs_upgrade, 'event')} that its ledger's format cannot hold."
        )
        screen.line("  Once its gate, its CI and your colleagues have this hibi: hibi sync --upgrade")
    if result.rewound:
        healed = (
            f"Restored {count(result.restored, 'event')}." if result.restored else "`hibi sync` restores it."
        )
        screen.line(screen.sign("warning"), f" The remote's ledger had been rewound. {healed}")
    if result.purge_pending:
        screen.line(screen.sign("warning"), " The remote still holds an event that was purged. To remove it:")
        screen.line(
            "  ", ("$ ", "dim"), (f"git push --force -- {shlex.quote(result.remote)} {refs.NOTES}", "cyan")
        )
