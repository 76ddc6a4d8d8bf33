"""The options of `hibi doctor`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import session


def doctor_command(
    repair: Annotated[bool, Option("--repair", help="Mend what can be mended.")] = False,
) -> Result:
    """Check the ledger, the refspec, the hooks and the manifests.

    \b
    Example:
      hibi doctor --repair
    """
    from ..commands.doctor import doctor

    return doctor(session.workspace, repair)
