"""The options of `hibi supersede`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import At, DryRun, Everywhere, session


def supersede_command(
    old: Annotated[str, Option("--from", metavar="OLD", help="The document that is replaced.")],
    new: Annotated[str, Option("--to", metavar="NEW", help="The one that replaces it.")],
    at: At = None,
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Replace a document, and move its claims to the new one.

    \b
    Example:
      hibi supersede --from docs/v1.md --to docs/v2.md
    """
    from ..commands.lifecycle import supersede
    from ..record.writer import Writer

    return supersede(Writer(session.workspace, at, everywhere), old, new, dry_run)
