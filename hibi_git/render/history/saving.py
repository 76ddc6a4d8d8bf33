"""--html and --svg."""

from pathlib import Path
from typing import TYPE_CHECKING

from hibi_engine.errors import HibiError

from . import markup
from .canvas import Sheet

if TYPE_CHECKING:
    from ...commands.blame import BlameResult
    from ...commands.history import HistoryResult
    from ...commands.log import LogResult

    Report = LogResult | BlameResult | HistoryResult

WIDTH = 132
PAGE_ROWS = 1_000


def save(result: "Report", html: str | None, svg: str | None) -> tuple[str, ...]:
    if html is not None and svg is not None and Path(html).resolve() == Path(svg).resolve():
        raise HibiError(f"--html and --svg both name {html}", "Give each its own file.")
    contents = dict(zip((html, svg), _rendered(result), strict=True))
    names = tuple(name for name in (html, svg) if name is not None)
    for name in names:
        try:
            Path(name).write_text(contents[name], "utf-8", newline="\n")
        except OSError as error:
            hint = "Name a file in a folder that exists and is writable."
            raise HibiError(f"cannot write {name or 'a file with no name'}: {error.strerror}", hint) from None
    return names


def _blank(width: int) -> Sheet:
    """Paths are from the root, since the file will be read elsewhere."""
    return Sheet(width, True, lambda file, line: f"{file}:{line}" if line else file)


def _rendered(result: "Report") -> tuple[str, str]:
    """The page and the picture."""
    if result.action == "history":
        from . import chart
        from .svg import CHARACTERS, Poster

        title = f"Documentation drift in {result.name}"
        picture = Poster(result, _blank).draw(title)
        chart.tables(sheet := _blank(CHARACTERS), result, PAGE_ROWS)
        more = f"<details><summary>All commits and claims</summary>{markup.as_html(sheet)}</details>"
        return markup.page(title, picture + more * bool(sheet.rows)), picture
    if result.action == "log":
        from . import log

        title = f"hibi log {result.claim_id}"
        log.draw(sheet := _blank(WIDTH - 22), result)
    else:
        from . import blame

        title = f"hibi blame {result.doc}"
        blame.draw(sheet := _blank(WIDTH), result)
    return markup.page(title, markup.as_html(sheet)), markup.as_picture(title, sheet)
