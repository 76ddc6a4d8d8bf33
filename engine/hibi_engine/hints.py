"""What the matchers note down to help themselves. A reader may ignore all of it, and still gate."""

from msgspec import Struct

HINTS_VERSION = 1
"""Raised when a hint changes its meaning. A new hint needs only a default, which older claims get."""


class Hints(Struct, frozen=True, omit_defaults=True, gc=False, rename="camel"):
    """Unlike the rest of an event, it may have keys that this hibi does not know."""
