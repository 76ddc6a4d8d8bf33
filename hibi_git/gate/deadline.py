"""A limit on how long a block of code may run."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


class OutOfTime(BaseException):
    """Not an Exception, so that no handler on the way takes it for a fault of its own."""


def _expire(*_: object) -> NoReturn:
    raise OutOfTime


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    if sys.platform == "win32":
        import _thread
        import threading

        signal.signal(signal.SIGTERM, _expire)
        timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGTERM])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    else:
        signal.signal(signal.SIGALRM, _expire)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
