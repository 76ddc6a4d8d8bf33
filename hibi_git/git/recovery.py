"""Getting a ref back to a whole commit, after a crash has left an object half written."""

from collections.abc import Iterator
from itertools import count

from .process import GitFailed
from .repository import Repository


def earlier_values(repo: Repository, name: str) -> Iterator[str]:
    """What the ref's log says that it pointed to, newest first."""
    for age in count():
        try:
            yield repo.run("rev-parse", "--verify", "--quiet", f"{name}@{{{age}}}").strip()
        except GitFailed:
            return


def delete_ref(repo: Repository, name: str) -> None:
    repo.run("update-ref", "-d", name)


def remove_empty_objects(repo: Repository) -> None:
    """While such a file is there, git takes the object for present, and neither fetches nor writes it."""
    for file in (repo.common_dir / "objects").glob("[0-9a-f][0-9a-f]/[0-9a-f]*"):
        if file.stat().st_size == 0:
            file.unlink()
