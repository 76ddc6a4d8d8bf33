"""Fetching and pushing single refs, with none of the extras that a user's settings may add."""

from .repository import Repository


def fetch(repo: Repository, address: str, name: str, refspec: str) -> None:
    """`address` is a remote's name, a URL or a path. Settings for the remote `name` are overruled."""
    # An empty --refmap keeps a configured `refs/notes/*` refspec from overwriting local notes.
    options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--no-auto-gc"]
    options += ["--refmap=", "--prune"]
    if address == repo.promisor:
        options.append("--no-filter")
    settings = "-c", "fetch.pruneTags=false", "-c", f"remote.{name}.pruneTags=false"
    repo.run(*settings, "fetch", *options, "--", address, refspec)


def push(repo: Repository, address: str, name: str, refspec: str) -> None:
    """Never by force. The pre-push hook is skipped, because it may be what called this."""
    options = "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"
    repo.run("-c", f"remote.{name}.mirror=false", "push", *options, "--", address, refspec)
