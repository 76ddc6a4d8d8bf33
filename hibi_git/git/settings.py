"""What git works out from its settings and environment, and writing a setting."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from hibi_engine.errors import HibiError

from .process import GitFailed
from .repository import Repository


class Author(NamedTuple):
    name: str  # with the address
    time: int


def author(repo: Repository) -> Author:
    try:
        name, time, _ = repo.run("var", "GIT_AUTHOR_IDENT").strip().rsplit(" ", 2)
    except GitFailed:
        hint = "Run `git config user.name NAME` and `git config user.email ADDRESS`."
        raise HibiError("git does not know who you are", hint) from None
    return Author(os.fsencode(name).decode(errors="replace"), int(time))


def program_for(repo: Repository, role: Literal["GIT_EDITOR", "GIT_PAGER"]) -> str:
    return repo.run("var", role).strip()


def hooks_folder(repo: Repository, is_on_server: bool) -> Path:
    """A relative core.hooksPath starts where the hook runs, which for a push is the git directory."""
    chosen = repo.run("config", "--type=path", "--default=", "core.hooksPath").removesuffix("\n")
    start = repo.root if repo.root and not is_on_server else repo.git_dir
    return start / chosen if chosen else repo.common_dir / "hooks"


def environment_outside(repo: Repository) -> dict[str, str]:
    """For a child program. Under a hook, git's variables would point its git commands at the wrong place."""
    local = {*repo.run("rev-parse", "--local-env-vars").split(), "GIT_QUARANTINE_PATH", "GIT_NAMESPACE"}
    return {name: value for name, value in os.environ.items() if name not in local}


def add_setting(repo: Repository, name: str, value: str) -> None:
    """To the repository's own config, unless it is there. Other values of the setting stay."""
    repo.run("config", "--local", "--replace-all", "--fixed-value", name, value, value)
    repo.refresh()
