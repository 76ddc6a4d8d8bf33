"""The options of `hibi revoke`."""

from typing import Annotated

from typer import Argument, Option

from ..results import Result
from .shared import DryRun, Everywhere, Reason, session


def revoke_command(
    events: Annotated[list[str], Argument(metavar="EVENT...", help="Event ids, as `hibi show` lists them.")],
    purge: Annotated[
        bool, Option("--purge", help="Also rebuild the ledger without the event's text.")
    ] = False,
    reason: Reason = "",
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Undo an event: a wrong reanchor, retirement or archiving.

    It takes effect on every branch, so on a branch it needs --everywhere to weaken a claim of the trunk.
    A claim's id stands for all of its events.

    \b
    Example:
      hibi revoke evt_91c2
    """
    from ..commands.revoke import revoke
    from ..record.writer import Writer

    return revoke(Writer(session.workspace, None, everywhere), events, purge, reason, dry_run)
