"""All that hibi does to its own process: signals, timers, the umask, variables. Each lasts for one block."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import NoReturn

PR_SET_CHILD_SUBREAPER = 36


@contextmanager
def supervising() -> Iterator[None]:
    """For running resolvers and verifiers, so that none outlives hibi.

    They are in sessions of their own, so a signal that ends hibi has to unwind it.
    """
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                stack.enter_context(_handling(number, lambda caught, _: sys.exit(128 + caught)))
        if sys.platform == "linux":
            _adopt_orphans(True)
            stack.callback(_adopt_orphans, False)
        yield


@contextmanager
def deadline(seconds: float, error: type[BaseException]) -> Iterator[None]:
    """Raises the error inside the block when the time has passed."""

    def expire(*_: object) -> NoReturn:
        raise error

    with ExitStack() as stack:
        if sys.platform == "win32":
            import _thread
            import threading

            stack.enter_context(_handling(signal.SIGTERM, expire))
            timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGTERM])
            stack.callback(timer.cancel)
            timer.start()
        else:
            stack.enter_context(_handling(signal.SIGALRM, expire))
            stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        yield


@contextmanager
def umask(changed: Callable[[int], int]) -> Iterator[None]:
    before = os.umask(0o077)
    try:
        os.umask(changed(before))
        yield
    finally:
        os.umask(before)


@contextmanager
def no_certificates() -> Iterator[None]:
    """For loading libgit2, which parses every trusted certificate as it starts. Hibi's transport is git's."""
    before = os.environ.get("SSL_CERT_FILE")
    os.environ["SSL_CERT_FILE"] = os.devnull
    try:
        yield
    finally:
        del os.environ["SSL_CERT_FILE"]
        if before is not None:
            os.environ["SSL_CERT_FILE"] = before


@contextmanager
def _handling(number: int, handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def _adopt_orphans(is_on: bool) -> None:
    with suppress(ImportError):
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, int(is_on), 0, 0, 0)
