"""The result of `hibi blame`, for a person."""

from typing import TYPE_CHECKING

from .. import Output

if TYPE_CHECKING:
    from ...commands.blame import BlameResult
from .reports import show


def show_blame(result: "BlameResult", output: Output) -> None:
    from ..history.blame import draw

    show(result, output, draw)
