"""Running the `git` program: once, or as a helper that answers many questions."""

import os
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from hibi_engine.errors import HibiError

Process = subprocess.Popen[bytes]

# Hibi reads git's messages, takes no lock just to read, and sees history as it is pushed.
_ENVIRONMENT = {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_REPLACE_OBJECTS": "1"}


class GitFailed(HibiError):
    def __init__(self, command: str, output: str, status: int) -> None:
        lines = [line.strip() for line in output.splitlines() if line.strip()]
        causes = [line for line in lines if line.startswith(("fatal:", "error:", "remote:", "!"))]
        self.cause = " ".join((causes or lines)[:4])
        super().__init__(f"git {command} failed: {self.cause}")
        self.output, self.status = output, status

    @property
    def met_a_lock(self) -> bool:
        """Whether another writer may have been in the way. Git gives that no exit status of its own."""
        return any(sign in self.output for sign in ("cannot lock ref", "failed to update ref"))


class Git(NamedTuple):
    """Where git is run, and with which extra variables."""

    folder: Path
    env: Mapping[str, str]

    def run(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return finish(self.start(*arguments, env=env), stdin)[0]

    def start(self, *arguments: str, env: Mapping[str, str] | None = None, quiet: bool = False) -> Process:
        try:
            return subprocess.Popen(
                ["git", "-c", "core.fsync=committed,reference", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet else subprocess.PIPE,
                env={**os.environ, **_ENVIRONMENT, **self.env, **(env or {})},
                cwd=self.folder,
            )
        except FileNotFoundError:
            if not self.folder.is_dir():
                raise HibiError(f"there is no folder {self.folder}", "Check the path.") from None
            raise HibiError("the git program was not found", "Install git and put it on PATH.") from None


def finish(process: Process, stdin: bytes = b"") -> tuple[str, str]:
    """Wait for a command, and return its output and its messages."""
    with process:
        try:
            output, messages = map(os.fsdecode, process.communicate(stdin))
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        assert isinstance(process.args, list)
        name = next(word for word in process.args[1:] if word[0] != "-" and "=" not in word)
        raise GitFailed(name, messages + output, process.returncode)
    return output, messages


class Helper:
    """A git command that reads questions until it is closed. It starts with the first one."""

    def __init__(self, git: Git, arguments: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self._git, self._arguments, self._env = git, arguments, {"GIT_FLUSH": "1", **(env or {})}
        self._process: Process | None = None
        self._owner = 0

    def ask(self, question: bytes) -> IO[bytes]:
        """Returns the stream that has the answer. It is at its end if git gave up on the question."""
        # A forked copy of hibi must not share its parent's pipes.
        if self._process is None or self._owner != os.getpid():
            self._process = self._git.start(*self._arguments, env=self._env, quiet=True)
            self._owner = os.getpid()
            self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(question)
            self._process.stdin.flush()
        return self._process.stdout

    def line(self, question: str) -> str:
        """A one-line answer to a one-line question; "" if git gave up on it."""
        answer = self.ask(os.fsencode(question) + b"\n").readline()
        if not answer:
            self.close()
        return os.fsdecode(answer).removesuffix("\n")

    def fields(self, question: str, count: int) -> list[str]:
        """As `line`, for a command that ends the question and each field of the answer with a NUL."""
        stream, answer = self.ask(os.fsencode(question) + b"\0"), b""
        while answer.count(b"\0") < count:
            if not (more := os.read(stream.fileno(), 65536)):
                self.close()
                return [""] * count
            answer += more
        return os.fsdecode(answer).split("\0")[:count]

    def close(self) -> None:
        if self._process:
            self._stop()
            self._process = None


def _stop(process: Process, owner: int) -> None:
    if owner == os.getpid():
        process.kill()
        with suppress(BrokenPipeError), process:
            pass  # leaving the block closes the pipes and waits
