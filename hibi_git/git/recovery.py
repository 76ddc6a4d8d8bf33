"""What a crash can leave behind: locks, and objects that are half written."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from .process import GitFailed
from .repository import Repository


def locks(repo: Repository, names: Iterable[str]) -> list[Path]:
    """The lock files that keep any of these refs from moving."""
    places = (repo.common_dir / f"{name}.lock" for name in (*names, "reftable/tables.list"))
    return [place for place in places if place.exists()]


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
