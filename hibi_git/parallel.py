"""Share work between cores, where a process can be forked safely."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from .console import Console

T = TypeVar("T")
R = TypeVar("R")

FEWEST_ITEMS = 8  # for each process; fewer are done sooner than one starts
MOST_PROCESSES = 4


def each(
    work: Callable[[T], R],
    items: Sequence[T],
    kind: Any,
    console: Console,
    description: str,
    fewest: int = FEWEST_ITEMS,
) -> Iterator[tuple[T, R]]:
    """Each item with `work(item)`, whose type is `kind`. Whatever else `work` does may be lost."""
    count = _processes(len(items) // fewest)
    shares = [items[number::count] for number in range(1, count)]
    children: list[tuple[Sequence[T], int, int]] = []
    try:
        for item in console.track(items[::count], description):
            # They start inside the tracked loop, where the console draws no further bar for them.
            while shares:
                children.append((shares[-1], *_start(work, shares.pop())))
            yield item, work(item)
        for share, _, pipe in children:
            with open(pipe, "rb", closefd=False) as output:
                data = output.read()
            try:
                results = msgspec.msgpack.decode(data, type=list[kind])
            except msgspec.DecodeError:  # the child failed; doing its share here shows why
                results = [work(item) for item in share]
            yield from zip(share, results, strict=True)
    finally:
        for _, child, pipe in children:
            os.close(pipe)
            os.kill(child, signal.SIGKILL)  # it is still at work only after an error here
            os.waitpid(child, 0)


def _processes(wanted: int) -> int:
    # A child would inherit the locks that other threads hold, but not the threads.
    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, MOST_PROCESSES, wanted))


def _start(work: Callable[[T], R], items: Sequence[T]) -> tuple[int, int]:
    """The child's process id, and the pipe that it answers on."""
    reader, writer = os.pipe()
    if child := os.fork():
        os.close(writer)
        return child, reader
    try:
        os.close(reader)
        with open(writer, "wb") as output:
            output.write(msgspec.msgpack.encode([work(item) for item in items]))
    finally:
        os._exit(0)
