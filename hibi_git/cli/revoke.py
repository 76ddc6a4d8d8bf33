"""The options of `hibi revoke`."""

from typing import Annotated

from typer import Argument, Option

from ..results import Result
from .shared import DryRun, Reason, session


def revoke_command(
    events: Annotated[list[str], Argument(metavar="EVENT...", help="Event ids, as `hibi show` lists them.")],
    purge: Annotated[
        bool, Option("--purge", help="Also rebuild the ledger without the event's text.")
    ] = False,
    reason: Reason = "",
    dry_run: DryRun = False,
) -> Result:
    """Undo an event: a wrong reanchor, retirement or archiving.

    It takes effect on every branch. A claim's id stands for all of its events.

    \b
    Example:
      hibi revoke evt_91c2
    """
    from ..commands.revoke import revoke

    return revoke(session.workspace, events, purge, reason, dry_run)
