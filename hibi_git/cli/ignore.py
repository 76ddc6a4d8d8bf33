"""The options of `hibi ignore`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import At, DryRun, session


def ignore_command(
    claims: Annotated[
        list[str], Option("--claim", metavar="ID", help="A claim's id, a prefix, or DOC:LINE. Repeatable.")
    ],
    reason: Annotated[str, Option(metavar="TEXT", help="Why the sentence is still true.")],
    at: At = None,
    dry_run: DryRun = False,
) -> Result:
    """Accept an at-risk claim, until its evidence changes again.

    \b
    Example:
      hibi ignore --claim README.md:12 --reason "the helper only gained logging"
    """
    from ..commands.ignore import ignore
    from ..record.writer import Writer

    return ignore(Writer(session.workspace, at), claims, reason, dry_run)
