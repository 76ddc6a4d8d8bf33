"""The options of `hibi coverage`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import Ref, session


def coverage_command(
    doc: Annotated[
        str | None, Option(metavar="PATH", help="A document or folder. Default: every document.")
    ] = None,
    ref: Ref = None,
    fail_uncovered: Annotated[
        bool, Option("--fail-uncovered", help="Exit 2 if a region has no claim.")
    ] = False,
) -> Result:
    """Show which sentences have claims.

    \b
    Example:
      hibi coverage --doc README.md
    """
    from ..commands.coverage import coverage

    return coverage(session.workspace, doc, ref, fail_uncovered)
