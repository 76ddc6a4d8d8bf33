"""Talking to other repositories, with none of the extras that a user's settings may add.

An address is a remote's name, a URL or a path.
"""

import os
from collections.abc import Iterable
from typing import NamedTuple

from .process import finish
from .repository import Repository

# An empty --refmap keeps a configured `refs/notes/*` refspec from overwriting local notes.
_PLAIN_FETCH = (
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--recurse-submodules=no",
    "--no-auto-gc",
    "--refmap=",
)


class Advertisement(NamedTuple):
    branches: dict[str, str]  # each one's tip
    default_branch: str | None


def fetch(repo: Repository, address: str, name: str, refspec: str) -> None:
    """Settings of the remote `name` that would prune tags are overruled."""
    options = [*_PLAIN_FETCH, "--prune"]
    if address == repo.promisor:
        options.append("--no-filter")
    settings = "-c", "fetch.pruneTags=false", "-c", f"remote.{name}.pruneTags=false"
    repo.run(*settings, "fetch", *options, "--", address, refspec)


def fetch_commits(repo: Repository, address: str, branches: Iterable[str]) -> None:
    """Bring the objects of some branches, and move no ref."""
    names = "".join(f"refs/heads/{branch}\n" for branch in branches)
    repo.run("fetch", *_PLAIN_FETCH, "--no-prune", "--stdin", "--", address, stdin=os.fsencode(names))


def push(repo: Repository, address: str, name: str, refspec: str) -> list[str]:
    """Returns what the server said. It never forces, and skips the pre-push hook, which may be the caller."""
    options = "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"
    pushing = repo.git.start("-c", f"remote.{name}.mirror=false", "push", *options, "--", address, refspec)
    return server_lines(finish(pushing)[1])


def server_lines(messages: str) -> list[str]:
    """What the server's hooks printed, out of the messages of a push."""
    lines = (line.removeprefix("remote:") for line in messages.split("\n") if line.startswith("remote:"))
    return [line.removeprefix(" ").rstrip() for line in lines if line.strip()]


def advertisement(repo: Repository, address: str) -> Advertisement:
    listing = repo.run("ls-remote", "--symref", "--", address, "HEAD", "refs/heads/*")
    branches, default_branch = {}, None
    for target, name in (line.split("\t") for line in listing.split("\n") if line):
        if name == "HEAD" and target.startswith("ref: refs/heads/"):
            default_branch = target.removeprefix("ref: refs/heads/")
        elif name.startswith("refs/heads/") and not target.startswith("ref: "):
            branches[name.removeprefix("refs/heads/")] = target
    return Advertisement(branches, default_branch)


def urls(repo: Repository, remote: str) -> tuple[str, list[str]]:
    """Where a remote is fetched from, and where it is pushed to, once git has rewritten them."""
    pushed_to = repo.run("remote", "get-url", "--push", "--all", "--", remote).splitlines()
    return repo.run("remote", "get-url", "--", remote).strip(), pushed_to


def set_default_branch(repo: Repository, remote: str, branch: str) -> None:
    """As a clone records it."""
    repo.run("symbolic-ref", f"refs/remotes/{remote}/HEAD", f"refs/remotes/{remote}/{branch}")
