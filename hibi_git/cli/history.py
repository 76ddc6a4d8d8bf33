"""The options of `hibi history`."""

from typing import Annotated, Literal

from typer import Argument, Option

from ..results import Result
from .report_files import Html, Svg, saved
from .shared import session


def history_command(
    range: Annotated[
        str | None, Argument(metavar="[RANGE]", help="A..B, A.. or B. Default: HEAD.", show_default=False)
    ] = None,
    doc: Annotated[
        str | None, Option(metavar="PATH", help="Only the claims of this document or folder.")
    ] = None,
    path: Annotated[
        str | None, Option("--path", metavar="PATH", help="Only claims with a side there.")
    ] = None,
    since_date: Annotated[
        str | None, Option(metavar="DATE", help="Only commits since YYYY-MM-DD, or '6 months ago'.")
    ] = None,
    first_parent: Annotated[
        bool, Option("--first-parent", help="Leave out side branches, and blame the merges.")
    ] = False,
    by: Annotated[
        Literal["commit", "tag", "week", "month"] | None,
        Option(help="What each point stands for. Default: what fits the range."),
    ] = None,
    html: Html = None,
    svg: Svg = None,
) -> Result:
    """Chart holding and stale claims over time.

    \b
    Example:
      hibi history
      hibi history v2.0..main --by tag --html drift.html
    """
    from ..commands.history import Options, history

    options = Options(
        range=range, doc=doc, path=path, since_date=since_date, first_parent=first_parent, by=by
    )
    return saved(history(session.workspace, options), html, svg)
