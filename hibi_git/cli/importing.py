"""The options of `hibi import`."""

from typing import Annotated

from typer import Argument

from ..results import Result
from .shared import At, DryRun, session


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

    return import_store(session.workspace, folder, at, dry_run)
