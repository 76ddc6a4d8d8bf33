"""A limit on how long the gate may take. Whoever owns the process enforces it."""

from collections.abc import Callable
from contextlib import AbstractContextManager

Deadline = Callable[[float], AbstractContextManager[None]]
"""Given seconds, a block in which `OutOfTime` is raised when they have passed."""


class OutOfTime(BaseException):
    """Not an Exception, so that no handler on the way takes it for a fault of its own."""
