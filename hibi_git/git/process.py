"""Running the `git` program."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from hibi_engine.errors import HibiError


class GitFailed(HibiError):
    def __init__(self, command: str, output: str) -> None:
        lines = [line.strip() for line in output.splitlines() if line.strip()]
        causes = [line for line in lines if line.startswith(("fatal:", "error:", "remote:", "!"))]
        super().__init__(f"git {command} failed: {' '.join((causes or lines)[:4])}")
        self.output = output


def run(folder: Path, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
    """Git's output. It runs in the folder that hibi was started in, where a relative GIT_DIR is valid."""
    environment = {
        **os.environ,
        "LC_ALL": "C",
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_NO_REPLACE_OBJECTS": "1",
        **(env or {}),
    }
    command = ["git", "-c", "core.fsync=committed,reference", *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, env=environment, cwd=folder)
    except FileNotFoundError:
        raise HibiError("the git program was not found", "Install git and put it on PATH.") from None
    if done.returncode:
        name = next(word for word in arguments if word[0] != "-" and "=" not in word)
        raise GitFailed(name, os.fsdecode(done.stderr + done.stdout))
    return os.fsdecode(done.stdout)
