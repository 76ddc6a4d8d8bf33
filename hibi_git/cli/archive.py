"""The options of `hibi archive`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import At, DryRun, session


def archive_command(
    doc: Annotated[str, Option(metavar="PATH", help="The document.")],
    successor: Annotated[str | None, Option(metavar="PATH", help="Where readers should go instead.")] = None,
    at: At = None,
    dry_run: DryRun = False,
) -> Result:
    """Mark a document archived.

    \b
    Example:
      hibi archive --doc docs/legacy.md --successor docs/guide.md
    """
    from ..commands.lifecycle import archive
    from ..record.writer import Writer

    return archive(Writer(session.workspace, at), doc, successor, dry_run)
