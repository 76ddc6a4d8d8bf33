"""Warnings and progress for code that knows nothing of terminals."""

import re
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar

T = TypeVar("T")
Progress = AbstractContextManager[Callable[[int], None]]  # gives the function to call with the count so far
Bar = Callable[[str, int], Progress]

PATIENCE_SECONDS = 0.5
# Controls, bidirectional overrides, line separators, and the surrogates that stand for undecodable bytes.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line on which nothing moves the cursor or reorders what a terminal shows."""
    line = UNPRINTABLE.sub(lambda match: " " if match[0] in "\t\n" else ascii(match[0])[1:-1], text)
    return line.replace("##[", "## [")  # a CI runner obeys `##[command]` anywhere in a line


def warn_on_stderr(message: str) -> None:
    print("hibi:", printable(message), file=sys.stderr)


class Console:
    """Where a workspace sends its warnings and shows its progress."""

    def __init__(self, warn: Callable[[str], None] = warn_on_stderr, bar: Bar | None = None) -> None:
        self.warn, self._bar = warn, bar

    def track(self, items: Collection[T], description: str) -> Iterator[T]:
        """The items, with a progress bar once they have taken a while. Only the outermost loop gets one."""
        if (bar := self._bar) is None:
            yield from items
            return
        self._bar, update, started = None, None, time.monotonic()
        with ExitStack() as stack:
            stack.callback(setattr, self, "_bar", bar)
            for done, item in enumerate(items):
                if update is None and time.monotonic() - started > PATIENCE_SECONDS:
                    update = stack.enter_context(bar(description, len(items)))
                if update:
                    update(done)
                yield item
