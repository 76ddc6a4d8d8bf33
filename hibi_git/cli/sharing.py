"""The commands that set up, exchange and mend the ledger."""

from typing import Annotated

from typer import Argument, Option

from ..results import Result
from .shared import At, DryRun, session


def init_command(
    offline: Annotated[
        bool, Option("--offline", help="Start a ledger without asking the remote for its own.")
    ] = False,
) -> Result:
    """Fetch or start the ledger, and add its fetch refspec.

    \b
    Example:
      hibi init
    """
    from ..commands.init import init

    return init(session.project, offline)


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

    return sync(session.project, remote, fetch_only, fork)


def import_command(
    folder: Annotated[str | None, Argument(metavar="[DIR]", help="Default: .claims at the root.")] = None,
    at: At = None,
    dry_run: DryRun = False,
) -> Result:
    """Bring in a .claims/ store of the TypeScript hibi, v2 or v3.

    \b
    Example:
      hibi import
    """
    from ..commands.importing import import_store

    return import_store(session.project, folder, at, dry_run)


def doctor_command(
    repair: Annotated[bool, Option("--repair", help="Mend what can be mended.")] = False,
) -> Result:
    """Check the ledger, the refspec, the hooks and the manifests.

    \b
    Example:
      hibi doctor --repair
    """
    from ..commands.doctor import doctor

    return doctor(session.project, repair)
