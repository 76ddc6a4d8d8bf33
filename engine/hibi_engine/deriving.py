"""Things that keep what is worked out from them."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, TypeVar

T = TypeVar("T")


class Deriving:
    def derive(self, make: Callable[[Self], T]) -> T:
        """`make(self)`, computed once. This is what keeps a file version to one parse a run."""
        if make not in self._derived:
            self._derived[make] = make(self)
        result: T = self._derived[make]
        return result

    @cached_property
    def _derived(self) -> dict[Callable[[Any], Any], Any]:
        return {}
