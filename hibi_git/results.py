"""What commands return. These structs are the JSON output, and the source of its schemas."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal

from msgspec import UNSET, Struct, UnsetType

if TYPE_CHECKING:
    from .git import Repository


class Data(Struct, rename="camel", gc=False):
    """Part of a result. A field that is UNSET is left out."""


class Result(Data, kw_only=True):
    ok: bool = True
    action: str
    schema_version: Literal["v3"] = "v3"


class EntryError(Data):
    index: int
    error: str
    hint: str | None


class Failure(Result, kw_only=True):
    ok: bool = False
    error: str
    hint: str | UnsetType = UNSET
    errors: list[EntryError] | UnsetType = UNSET  # of a batch


class Location(Data):
    file: str
    line: int | None  # None for a coarse side, and for one that is gone


class CommitInfo(Data):
    author: str
    date: str
    subject: str


def iso_time(time: float) -> str:
    return datetime.fromtimestamp(min(time, 2**37), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def commit_infos(repo: "Repository", commits: Iterable[str | None]) -> dict[str, CommitInfo]:
    found = {
        commit: repo.authorship(commit) for commit in sorted(filter(None, commits)) if repo.is_commit(commit)
    }
    return {commit: CommitInfo(by.name, iso_time(by.time), by.subject) for commit, by in found.items()}
