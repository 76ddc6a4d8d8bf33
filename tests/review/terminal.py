"""`hibi` on a real pseudo-terminal."""

import os
import re
import select
import subprocess
import time

import pytest

pty = pytest.importorskip("pty")
PATIENCE_SECONDS = 45
MENU_END = "? help"


def take_terminal():
    """So that Ctrl-C is a signal, as it is in a shell."""
    import fcntl
    import signal
    import termios

    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job, as CI may be, ignores it


class Terminal:
    def __init__(self, repo, *arguments, cwd="", **env):
        self.master, self.slave = pty.openpty()
        environment = os.environ | repo.world.tick() | {"TERM": "xterm", "COLUMNS": "200", "VISUAL": ""} | env
        self.process = subprocess.Popen(
            ["hibi", "review", *arguments],
            cwd=repo.path / cwd,
            env=environment,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        self.raw, self.read_to = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;]*m|\r", "", self.raw.decode(errors="replace"))

    def until(self, words=MENU_END):
        """What was printed since the last call, up to the words."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (at := self.text.find(words, self.read_to)) < 0:
            is_running = self.process.poll() is None
            assert self._read() or (is_running and time.monotonic() < deadline), self.text
        start, self.read_to = self.read_to, at + len(words)
        return self.text[start : self.read_to]

    def type(self, keys):
        os.write(self.master, keys.encode())

    def press(self, keys, until=MENU_END):
        self.type(keys)
        return self.until(until)

    def finish(self, keys="", status=0):
        self.type(keys)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (is_running := self.process.poll() is None) | self._read():
            assert not is_running or time.monotonic() < deadline, self.text
        assert self.process.returncode == status, self.text
        return self.text[self.read_to :]

    def _read(self):
        is_ready = bool(select.select([self.master], [], [], 0.02)[0])
        self.raw += os.read(self.master, 65536) if is_ready else b""
        return is_ready
