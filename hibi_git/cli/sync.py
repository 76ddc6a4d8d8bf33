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
    with_head: Annotated[
        bool, Option("--with-head", help="Also send this branch's events, ahead of its first push.")
    ] = False,
    upgrade: Annotated[
        bool, Option("--upgrade", help="Raise the ledger to the newest format. Upgrade servers and CI first.")
    ] = False,
) -> Result:
    """Exchange the ledger with a remote.

    Events quote text, so those about text that the remote does not have stay here.

    \b
    Example:
      hibi sync
    """
    from ..commands.sync import sync
    from ..sync.exchange import Request

    head = [session.workspace.repo.resolve("HEAD")] if with_head else None
    return sync(session.workspace, remote, Request(fetch_only, head, upgrade), fork)
