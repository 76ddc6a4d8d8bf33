"""Hibi's side of the protocol. One process serves a run, and one fault ends it."""

import os
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, TypeVar

import msgspec

from ..config import ResolverEntry
from ..phrases import shorten
from ..resolver.protocol import RpcRequest, RpcResponse
from .process import Child, ending
from .sources import program_of

T = TypeVar("T")
MAX_REPLY_BYTES = 2**20
EXIT_SECONDS = 0.25  # for a resolver to end by itself once its input is closed
SHOWN_CHARS = 200


class Fault(Exception):
    """What a resolver did in place of answering, worded to follow its name."""


class Refusal(Fault):
    """An error response. The resolver is still there to be asked again."""


def read_reply(line: bytes, id: int, kind: type[T]) -> T:
    if len(line) > MAX_REPLY_BYTES:
        raise Fault(f"sent a line of more than {MAX_REPLY_BYTES >> 20} MiB")
    try:
        reply = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=RpcResponse)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Fault(f"printed what is not a response: {shorten(line.decode(errors='replace'))}") from None
    if reply.id != id:
        raise Fault(f"answered request {id} with the id {shorten(str(reply.id))}")
    if reply.error:
        raise Refusal(f"answered with an error: {shorten(reply.error.message, SHOWN_CHARS)}")
    try:
        return msgspec.convert(reply.result, kind)
    except msgspec.ValidationError as error:
        raise Fault(f"sent a bad {kind.__name__}: {shorten(str(error), SHOWN_CHARS)}") from None


class Client:
    def __init__(
        self, entry: ResolverEntry, root: Path, folder: Path, environment: Mapping[str, str]
    ) -> None:
        """The program is the one in the working tree at `root`, whichever folder it runs in."""
        self.entry, self.fault = entry, ""
        self._id = 0
        self._child: Child | None = None
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        arguments = [str(root / a) if folder != root and os.path.isfile(root / a) else a for a in entry.args]
        try:
            self._child = Child([program_of(entry, root), *arguments], folder, environment)
        except OSError as error:
            self.fault = f"could not be started: {entry.command}: {error.strerror}"
        else:
            pipes = self._child.process.stdin, self._child.process.stdout
            threading.Thread(target=self._converse, args=pipes, daemon=True).start()

    def ask(self, request: RpcRequest, kind: type[T]) -> T:
        if self.fault:
            raise Fault(self.fault)
        self._id = request.id = self._id + 1
        request.jsonrpc = "2.0"
        self._requests.put(msgspec.json.encode(request) + b"\n")
        try:
            return read_reply(self._await(request.method), request.id, kind)
        except Refusal:
            raise
        except Fault as fault:
            log = self._end().splitlines()[-3:]
            self.fault = (
                f"{fault} (its last words: {shorten(' / '.join(log), SHOWN_CHARS)})" if log else str(fault)
            )
            raise Fault(self.fault) from None

    def close(self) -> str:
        """Returns the end of what a resolver without fault wrote to standard error."""
        self._requests.put(b"")
        try:
            if self._child:
                self._child.wait(EXIT_SECONDS)
        finally:
            log = self._end()
        return log

    def _await(self, method: str) -> bytes:
        assert self._child
        deadline, status = time.monotonic() + self.entry.timeout_ms / 1000, None
        while (left := deadline - time.monotonic()) > 0:
            try:
                if line := self._replies.get(timeout=min(left, EXIT_SECONDS)):
                    return line
                status = self._child.wait(EXIT_SECONDS)
            except Empty:
                if status is None:  # if it has ended, a child of its own is holding the pipe open
                    status = self._child.process.poll()
                    continue
            how = "closed its output" if status is None else ending(status)
            raise Fault(f"{how} before it answered `{method}`")
        raise Fault(f"did not answer `{method}` within {self.entry.timeout_ms} ms")

    def _end(self) -> str:
        child, self._child = self._child, None
        return child.kill() if child else ""

    def _converse(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        """On a thread, because a resolver can leave either pipe blocked for good."""
        with suppress(OSError), requests:
            while request := self._requests.get():
                with suppress(OSError):  # what it printed before it went says more than a broken pipe
                    requests.write(request)
                    requests.flush()
                line = b"\n"
                while line in (b"\n", b"\r\n"):
                    line = replies.readline(MAX_REPLY_BYTES + 1)
                self._replies.put(line)
