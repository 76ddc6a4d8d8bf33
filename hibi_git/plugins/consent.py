"""The user's consent to start a manifest's resolvers. It is kept in the clone, where no checkout reaches."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from hibi_engine.model import Record

from .. import config
from ..config import ResolverEntry
from ..phrases import count
from ..workspace import Workspace
from .sources import Sources

KEPT = 50  # consents: those for other branches stay good
SHOWN_FILES = 3
HINT = "Read the programs, then run `hibi allow`. In CI, pass --allow-resolvers."


class Subject(Record, frozen=True):
    """What one consent is for."""

    entries: tuple[ResolverEntry, ...]
    contents: dict[str, str]  # blob ids by path
    neighbours: frozenset[str]


class Consent(NamedTuple):
    state: Literal["no-resolvers", "given", "not-given", "lapsed"]
    changed: Sequence[str] = ()  # since it was last given

    @property
    def is_lacking(self) -> bool:
        return self.state in ("not-given", "lapsed")

    def __str__(self) -> str:
        if self.state != "lapsed":
            return f"the resolvers in {config.RESOLVERS} are {'not ' if self.is_lacking else ''}allowed"
        names = list(self.changed[:SHOWN_FILES])
        if more := len(self.changed) - len(names):
            names.append(count(more, "more file"))
        return f"the resolvers are no longer allowed, because {', '.join(names)} changed"


def subject(entries: Sequence[ResolverEntry], sources: Sources, only_tracked: bool = False) -> Subject:
    contents = {path: id for entry in entries for path, id in sources.contents(entry).items()}
    neighbours = frozenset(name for entry in entries for name in sources.neighbours(entry, only_tracked))
    return Subject(tuple(entries), contents, neighbours)


def status(workspace: Workspace, sources: Sources | None = None) -> Consent:
    """Whether the working tree's resolvers may start."""
    root = workspace.repo.root
    if not root or not (entries := config.resolvers(root)):
        return Consent("no-resolvers")
    if not (given := _read(workspace)):
        return Consent("not-given")
    # An untracked neighbour is the user's own, and ends no consent.
    now = subject(entries, sources or Sources(workspace, root), only_tracked=True)
    changed = min((_changes(one, now) for one in given), key=len)
    return Consent("lapsed", changed) if changed else Consent("given")


def give(workspace: Workspace, now: Subject) -> None:
    kept = [now, *(one for one in _read(workspace) if one != now)][:KEPT]
    place = _place(workspace)
    place.parent.mkdir(exist_ok=True)
    handle, temporary = tempfile.mkstemp(dir=place.parent)
    try:
        with open(handle, "wb") as file:
            file.write(msgspec.json.encode(kept, order="sorted"))
        os.replace(temporary, place)
    finally:
        Path(temporary).unlink(missing_ok=True)


def take_back(workspace: Workspace) -> None:
    """All of it, also for other branches."""
    _place(workspace).unlink(missing_ok=True)


def _changes(allowed: Subject, now: Subject) -> list[str]:
    edited = {path for path, _ in now.contents.items() - allowed.contents.items()}
    changes = [] if allowed.entries == now.entries else [config.RESOLVERS]
    changes += sorted(edited | (now.neighbours - allowed.neighbours))
    return changes or sorted(allowed.contents.keys() - now.contents.keys())


def _read(workspace: Workspace) -> list[Subject]:
    try:
        return msgspec.json.decode(_place(workspace).read_bytes(), type=list[Subject])
    except (OSError, ValueError):
        return []


def _place(workspace: Workspace) -> Path:
    return workspace.repo.common_dir / "hibi" / "allowed.json"
