"""Opening the repository that git would use here, or saying why libgit2 cannot."""

import os
import re
import shlex
from pathlib import Path

import pygit2
from pygit2.enums import RepositoryOpenFlag

from hibi_engine.errors import HibiError


def open_repository(start: Path) -> pygit2.Repository:
    # Git does not hash what it reads either; `git fsck` does.
    pygit2.settings.enable_strict_hash_verification(False)
    given = os.environ.get("GIT_DIR")
    if given:  # as in a hook. Git asks who owns a repository only when it has searched for it.
        pygit2.option(pygit2.enums.Option.SET_OWNER_VALIDATION, False)
    flags = RepositoryOpenFlag.FROM_ENV | (RepositoryOpenFlag.NO_SEARCH if given else 0)
    try:
        return pygit2.Repository(start / (given or ""), flags)
    except (pygit2.GitError, KeyError, OSError, ValueError) as error:
        raise _cannot_open(start, str(error)) from None


def _cannot_open(start: Path, cause: str) -> HibiError:
    if owned := re.search("repository path '(.*)' is not owned by", cause):
        command = f"git config --global --add safe.directory {shlex.quote(owned[1].rstrip('/'))}"
        return HibiError(f"another user owns {owned[1]}", f"If you trust it, run `{command}`.")
    if "refstorage" in cause.lower():
        return HibiError(
            "libgit2 cannot read a reftable repository", "Run `git refs migrate --ref-format=files`."
        )
    if "sha256" in cause.lower() or "objectformat" in cause.lower():
        return HibiError("libgit2 cannot read a SHA-256 repository", "Use hibi on a SHA-1 repository.")
    if "not found" in cause.lower():
        return HibiError(f"{start} is not in a git repository", "Run `git init`, or name one with -C DIR.")
    return HibiError(f"cannot open the repository: {cause}", "Run `git status` to see whether git can.")
