"""The options of `hibi log`."""

from typing import Annotated

from ..results import Result
from .report_files import Html, Svg, saved
from .shared import Ref, claim_argument, session


def log_command(
    claim: Annotated[str, claim_argument()], ref: Ref = None, html: Html = None, svg: Svg = None
) -> Result:
    """Show each change to a claim's code, sentence and verdict.

    \b
    Example:
      hibi log README.md:12
    """
    from ..commands.log import log

    output = session.output
    return saved(log(session.workspace, claim, ref, output.explain, output.hints), html, svg)
