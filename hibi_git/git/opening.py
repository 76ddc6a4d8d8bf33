"""Asking git which repository it would use, and with which settings.

Git decides, so that `-c`, conditional includes, safe.directory and `--work-tree` mean what they do to it.
"""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from hibi_engine.errors import HibiError

from .process import Git, GitFailed, Process, finish

Settings = dict[str, list[str | None]]  # by lower-cased name; None for a name with no `=`


class Layout(NamedTuple):
    git_dir: Path
    common_dir: Path  # what linked worktrees share
    root: Path | None  # of the working tree
    hash_name: str


def ask_layout(git: Git) -> Process:
    questions = "--show-object-format", "--git-dir", "--git-common-dir", "--show-cdup"
    return git.start("rev-parse", "--path-format=absolute", *questions)


def read_layout(start: Path, asked: Process) -> Layout:
    try:
        hash_name, git_dir, common_dir, *way_up = finish(asked)[0].split("\n")[:-1]
    except GitFailed as error:
        raise _cannot_open(start, error) from None
    root = Path(os.path.realpath(start / way_up[0])) if way_up else None
    # A server's hook runs in the git directory, which git then takes for a working tree.
    return Layout(Path(git_dir), Path(common_dir), None if root == Path(git_dir) else root, hash_name)


def ask_settings(git: Git) -> Process:
    return git.start("config", "--list", "-z")


def read_settings(asked: Process) -> Settings:
    settings: Settings = {}
    for entry in finish(asked)[0].split("\0")[:-1]:
        name, has_value, value = entry.partition("\n")
        settings.setdefault(name, []).append(value if has_value else None)
    return settings


def _cannot_open(start: Path, error: GitFailed) -> HibiError:
    if owned := re.search("dubious ownership in repository at '(.*)'", error.output):
        command = f"git config --global --add safe.directory {shlex.quote(owned[1])}"
        return HibiError(f"another user owns {owned[1]}", f"If you trust it, run `{command}`.")
    if bare := re.search(r"cannot use bare repository '(.*)' \(safe.bareRepository", error.output):
        hint = f"If you trust it, name it: `git --git-dir={shlex.quote(bare[1])} hibi ...`."
        return HibiError(f"safe.bareRepository keeps git from using {bare[1]} unless it is named", hint)
    if "not a git repository" in error.output:
        return HibiError(f"{start} is not in a git repository", "Run `git init`, or name one with -C DIR.")
    return HibiError(f"cannot open the repository: {error.cause}", "Run `git status` to see whether git can.")
