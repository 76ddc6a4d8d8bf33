"""Showing a history report in the terminal, or saving it."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, TypeVar

from ...git.settings import program_for
from .. import Output
from ..history.canvas import Sheet
from ..terminal import Terminal

if TYPE_CHECKING:
    from ...commands.blame import BlameResult
    from ...commands.history import HistoryResult
    from ...commands.log import LogResult


R = TypeVar("R", "LogResult", "BlameResult", "HistoryResult")


def show(result: R, output: Output, draw: Callable[[Sheet, R], None]) -> None:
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

        page(text.getvalue(), program_for(output.repo, "GIT_PAGER") if output.repo else "")
    else:
        sys.stdout.write(text.getvalue())
