"""The result of `hibi history`, for a person."""

from typing import TYPE_CHECKING

from .. import Output

if TYPE_CHECKING:
    from ...commands.history import HistoryResult
from .reports import show


def show_history(result: "HistoryResult", output: Output) -> None:
    from ..history.chart import draw

    show(result, output, draw)
