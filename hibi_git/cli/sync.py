"""The options of `hibi sync`."""

from typing import Annotated

from typer import Argument, Option

from ..results import Result
from .shared import session


def sync_command(
    remote: Annotated[
        str | None, Argument(metavar="[REMOTE]", help="A name or URL. Default: this branch's.")
    ] = None,
    fetch_only: Annotated[
        bool, Option("--fetch-only", help="Push nothing: for CI and read-only remotes.")
    ] = False,
    fork: Annotated[
        str | None, Option("--from", metavar="URL|REF", help="First adopt what a merged fork attested.")
    ] = None,
) -> Result:
    """Exchange the ledger with a remote.

    Events about text that was never committed stay here.

    \b
    Example:
      hibi sync
    """
    from ..commands.sync import sync

    return sync(session.workspace, remote, fetch_only, fork)
