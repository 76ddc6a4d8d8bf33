"""log, blame and history."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from hibi_engine.errors import HibiError

from ..results import Result
from .shared import Ref, claim_argument, session

if TYPE_CHECKING:
    from ..render.history.saving import Report

Html = Annotated[str | None, Option("--html", metavar="FILE", help="Save it as one self-contained page.")]
Svg = Annotated[str | None, Option("--svg", metavar="FILE", help="Save it as one self-contained picture.")]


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
    return _saved(log(session.project, claim, ref, output.explain, output.hints), html, svg)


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
    return _saved(blame(session.project, doc, ref, output.explain, output.hints), html, svg)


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
    return _saved(history(session.project, options), html, svg)


def _saved(result: "Report", html: str | None, svg: str | None) -> Result:
    if html is not None or svg is not None:
        from ..render.history.saving import save

        names = (Path(name).resolve() for name in (html, svg) if name)
        if result.action == "blame" and Path(session.project.shown(result.doc)).resolve() in names:
            raise HibiError(f"the report would overwrite {result.doc}", "Name another file.")
        result.saved = save(result, html, svg)
    return result
