"""The --html and --svg options of the history reports."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hibi_engine.errors import HibiError

from ..results import Result
from .shared import session

if TYPE_CHECKING:
    from ..render.history.saving import Report


Html = Annotated[str | None, Option("--html", metavar="FILE", help="Save it as one self-contained page.")]


Svg = Annotated[str | None, Option("--svg", metavar="FILE", help="Save it as one self-contained picture.")]


def saved(result: "Report", html: str | None, svg: str | None) -> Result:
    if html is not None or svg is not None:
        from ..render.history.saving import save

        names = (Path(name).resolve() for name in (html, svg) if name)
        if result.action == "blame" and Path(session.workspace.shown(result.doc)).resolve() in names:
            raise HibiError(f"the report would overwrite {result.doc}", "Name another file.")
        result.saved = save(result, html, svg)
    return result
