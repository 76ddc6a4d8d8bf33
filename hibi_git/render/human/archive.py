"""The result of `hibi archive`, for a person."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    pass
from .supersede import show_supersede

show_archive = show_supersede
