"""The options of `hibi scan`."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from hibi_engine.errors import HibiError
from hibi_engine.events import Enforcement

from ..results import Result
from .shared import Ref, session


def scan_command(
    docs: Annotated[
        list[str] | None,
        Argument(
            metavar="[DOC]...", help="Files or folders. Default: all docs and docstrings.", show_default=False
        ),
    ] = None,
    ref: Ref = None,
    record: Annotated[bool, Option("--record", help="Record every candidate as a claim.")] = False,
    interactive: Annotated[
        bool, Option("--interactive", "-i", help="Ask about each candidate, and record those accepted.")
    ] = False,
    enforcement: Annotated[
        Enforcement, Option(help="Of the claims that it records or proposes.")
    ] = "suggested",
    fix: Annotated[bool, Option("--fix", help="Write the corrections that are certain.")] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="With --fix: show the patch, and write nothing.")
    ] = False,
) -> Result:
    """Find what the docs say that is false, with no set-up.

    \b
    Example:
      hibi scan
      hibi scan --fix --dry-run
      hibi scan README.md docs --interactive
    """
    from ..commands.scan import Choose, ScanOptions, scan

    choose: Choose | None = (lambda result: result.candidates) if record else None
    if interactive:
        from ..render.human.scan import ask
        from ..render.keys import is_interactive

        if not is_interactive():
            raise HibiError(
                "--interactive needs a terminal",
                "Use --record, or pipe the JSON to `hibi record --from-file -`.",
            )
        choose = partial(ask, output=session.output)
    if dry_run and choose:
        raise HibiError("--dry-run writes nothing, so it cannot record", "Leave out one of the options.")
    options = ScanOptions(docs or (), ref, enforcement, session.output.explain, fix, dry_run)
    return scan(session.workspace, options, choose)
