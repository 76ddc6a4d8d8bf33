"""The result of `hibi log`, for a person."""

from typing import TYPE_CHECKING

from .. import Output

if TYPE_CHECKING:
    from ...commands.log import LogResult
from .reports import show


def show_log(result: "LogResult", output: Output) -> None:
    from ..history.log import draw

    show(result, output, draw)
