"""The options of `hibi allow`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import DryRun, session


def allow_command(
    revoke: Annotated[bool, Option("--revoke", help="Take back all consent in this clone.")] = False,
    dry_run: DryRun = False,
) -> Result:
    """Let this clone start the resolvers in .claims/resolvers.json.

    They run with your rights, so read them first. Consent lapses when the manifest or their files change.

    \b
    Example:
      hibi allow --dry-run
      hibi allow
    """
    from ..commands import allow

    return (allow.revoke if revoke else allow.allow)(session.workspace, dry_run)
