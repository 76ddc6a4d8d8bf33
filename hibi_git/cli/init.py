"""The options of `hibi init`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import session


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

    return init(session.workspace, offline)
