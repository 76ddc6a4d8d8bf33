"""The result of `hibi archive`, for a person."""

from .supersede import show_supersede

show_archive = show_supersede
