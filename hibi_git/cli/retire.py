"""The options of `hibi retire`."""

from typing import Annotated

from ..results import Result
from .shared import At, DryRun, Everywhere, Reason, claim_argument, session


def retire_command(
    claims: Annotated[list[str], claim_argument(metavar="ID...")],
    reason: Reason = "",
    at: At = None,
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Stop enforcing claims.

    On a branch, edit or delete the sentence first: the retirement then arrives with that edit.

    \b
    Example:
      hibi retire asrt_3fa8 --reason "the option was removed"
    """
    from ..commands.retire import retire
    from ..record.writer import Writer

    return retire(Writer(session.workspace, at, everywhere), claims, reason, dry_run)
