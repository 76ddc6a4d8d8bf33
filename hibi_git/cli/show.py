"""The options of `hibi show`."""

from typing import Annotated

from ..results import Result
from .shared import AllowResolvers, Ref, claim_argument, session


def show_command(
    claim: Annotated[str, claim_argument()], ref: Ref = None, allow_resolvers: AllowResolvers = False
) -> Result:
    """Show one claim: its anchor, verdict and events.

    \b
    Example:
      hibi show README.md:12
    """
    from ..commands.show import show

    return show(session.workspace, claim, ref, session.output.hints, allow_resolvers)
