"""The options of `hibi blame`."""

from typing import Annotated

from typer import Argument

from ..results import Result
from .report_files import Html, Svg, saved
from .shared import Ref, session


def blame_command(
    doc: Annotated[str, Argument(metavar="DOC", help="A document.", show_default=False)],
    ref: Ref = None,
    html: Html = None,
    svg: Svg = None,
) -> Result:
    """Show a document, and which commit broke each stale sentence.

    \b
    Example:
      hibi blame README.md
    """
    from ..commands.blame import blame

    output = session.output
    return saved(blame(session.workspace, doc, ref, output.explain, output.hints), html, svg)
