"""A program that hibi starts for the user, and that must end with all that it started."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

TAIL_BYTES = 4096
PIPE_BYTES = 2**20
DRAIN_SECONDS = 0.5
MARK = "HIBI_CHILD"


class Child:
    """A string is a shell command, which gets no input. A list is a program to talk to."""

    def __init__(self, command: str | Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
        shell = isinstance(command, str)
        self._mark, self._tail = os.urandom(8).hex(), b""
        self.process = subprocess.Popen(
            command,
            shell=shell,
            cwd=folder,
            env={**environment, MARK: self._mark, "PWD": str(folder)},
            stdin=subprocess.DEVNULL if shell else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if shell else subprocess.PIPE,
            start_new_session=True,
        )
        if self.process.stdin and sys.platform == "linux":
            import fcntl

            with suppress(OSError):  # whole files go down this pipe, and each time it fills is a wait
                fcntl.fcntl(self.process.stdin, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        log = self.process.stdout if shell else self.process.stderr
        self._drain = threading.Thread(target=self._keep_tail, args=(log,), daemon=True)
        self._drain.start()

    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if it is still running."""
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(seconds)
        return None

    def kill(self) -> str:
        """End it and its descendants. Returns the end of its log."""
        if mark := self._mark:
            self._mark = ""
            _kill_tree(self.process.pid)
            self.process.kill()
            self.process.wait()
            _reap_group(self.process.pid)
            _kill_adopted(mark)
            self._drain.join(DRAIN_SECONDS)
        return self._tail.decode(errors="replace").strip()

    def _keep_tail(self, log: IO[bytes]) -> None:
        while chunk := os.read(log.fileno(), PIPE_BYTES):
            self._tail = (self._tail + chunk)[-TAIL_BYTES:]


def ending(status: int) -> str:
    return f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"


def _kill_tree(leader: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(leader)], capture_output=True)
        return
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)


def _reap_group(leader: int) -> None:
    """Only when they are gone have their own children been handed to hibi."""
    with suppress(ChildProcessError):
        while sys.platform == "linux":
            os.waitpid(-leader, 0)


def _kill_adopted(mark: str) -> None:
    with suppress(OSError):
        while sys.platform == "linux" and (strays := [*_adopted(mark)]):
            for stray in strays:
                os.kill(stray, signal.SIGKILL)
                os.waitpid(stray, 0)


def _adopted(mark: str) -> Iterator[int]:
    """Descendants that left the process group. Linux hands them to a subreaper when their parents end."""
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = int((entry / "stat").read_bytes().rpartition(b")")[2].split()[1])
            if parent == os.getpid() and f"{MARK}={mark}".encode() in (entry / "environ").read_bytes():
                yield int(entry.name)
