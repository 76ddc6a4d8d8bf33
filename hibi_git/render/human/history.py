"""log, blame and history."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, TypeVar

from .. import Output
from ..history.sheet import Sheet
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...commands.blame import BlameResult
    from ...commands.history import HistoryResult
    from ...commands.log import LogResult

R = TypeVar("R", "LogResult", "BlameResult", "HistoryResult")


def show_log(result: "LogResult", output: Output) -> None:
    from ..history.log import draw

    _show(result, output, draw)


def show_blame(result: "BlameResult", output: Output) -> None:
    from ..history.blame import draw

    _show(result, output, draw)


def show_history(result: "HistoryResult", output: Output) -> None:
    from ..history.chart import draw

    _show(result, output, draw)


def _show(result: R, output: Output, draw: Callable[[Sheet, R], None]) -> None:
    screen = Terminal(output)
    for name in result.saved:
        screen.line(screen.sign("clean"), " Saved ", (name, "bold"))
    if result.saved:
        return
    draw(sheet := Sheet(screen.console.width, screen.unicode, output.place), result)
    with redirect_stdout(io.StringIO()) as text:
        for row in sheet.rows:
            screen.line(row)
    if sys.stdout.isatty() and len(sheet.rows) >= screen.console.height:
        from ..history.pager import page

        page(text.getvalue())
    else:
        sys.stdout.write(text.getvalue())
