"""The tracked files under `.claims/`. They are read from the working tree, never from a `--ref` or a note.

`problems(root)` validates them all, for `hibi doctor`.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from hibi_engine.errors import HibiError
from hibi_engine.events import Verifier
from hibi_engine.model import Record
from hibi_engine.remarks import Open
from hibi_engine.thresholds import MAX_BATCH_BYTES

from . import jsonfile, paths
from .console import Console
from .git import Repository
from .ledger.refs import attempts

T = TypeVar("T")
CONFIG, RESOLVERS, VERIFIERS = ".claims/config.json", ".claims/resolvers.json", ".claims/verifiers.json"
LOCK_PATIENCE_SECONDS = 10
Word = Annotated[str, Meta(pattern=r"^[^\x00]+$")]


class Dismissal(Record, frozen=True):
    """Findings that `hibi scan` leaves out, and why."""

    path: Word  # a glob of documents
    reason: Annotated[str, Meta(pattern=r"\S")]
    kind: str = ""
    subject: str = ""  # a glob of names


class Config(Open):
    """.claims/config.json"""

    nonce: Annotated[str, Meta(pattern=r"^[0-9A-Za-z_]{1,64}$(?!\n)")] | None = None
    pristine: tuple[str, ...] = ()
    dismiss: tuple[Dismissal, ...] = ()


class ResolverEntry(Record, frozen=True):
    """How to start one resolver, and what it may do."""

    name: Word
    command: Word
    args: tuple[Annotated[str, Meta(pattern=r"^[^\x00]*$")], ...] = ()
    timeout_ms: Annotated[int, Meta(gt=0, le=86_400_000)] = 5000
    kinds: tuple[str, ...] | None = None
    override: bool = False
    model_backed: bool = False


class ResolverManifest(Record, frozen=True):
    """.claims/resolvers.json: the only resolvers that hibi starts."""

    resolvers: tuple[ResolverEntry, ...] = ()
    schema: str = msgspec.field(default="", name="$schema")


class VerifierManifest(Record, frozen=True):
    """.claims/verifiers.json: the only verifiers that hibi runs."""

    verifiers: tuple[Verifier, ...] = ()
    schema: str = msgspec.field(default="", name="$schema")


def settings(root: Path | None) -> Config:
    return parse(_bytes(root, CONFIG))


def parse(data: bytes | None) -> Config:
    """The settings in a config.json. None stands for no such file."""
    config = _parse(CONFIG, data, Config)
    for glob in (*config.pristine, *(one.path for one in config.dismiss)):
        paths.matches_glob(glob, "any")
    return config


def resolvers(root: Path | None) -> tuple[ResolverEntry, ...]:
    return parse_resolvers(_bytes(root, RESOLVERS))


def parse_resolvers(data: bytes | None) -> tuple[ResolverEntry, ...]:
    entries = _parse(RESOLVERS, data, ResolverManifest).resolvers
    names = [entry.name for entry in entries]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise HibiError(f"{RESOLVERS} lists {repeated} twice", "Give each resolver a name of its own.")
    return entries


def verifiers(root: Path | None) -> tuple[Verifier, ...]:
    return _parse(VERIFIERS, _bytes(root, VERIFIERS), VerifierManifest).verifiers


def problems(root: Path | None) -> list[HibiError]:
    """What is wrong with each file that exists. Nothing is started."""
    found = []
    for read in (settings, resolvers, verifiers):
        try:
            read(root)
        except HibiError as error:
            found.append(error)
    return found


def allow(repo: Repository, wanted: Sequence[Verifier], console: Console) -> None:
    """Add verifiers to the allow-list, and say so."""
    if repo.root is None:
        console.warn(
            f"a verifier runs only if it is in {VERIFIERS}: add it there in a clone with a working tree"
        )
    elif not set(wanted) <= set(verifiers(repo.root)):
        _extend(repo.root, tuple(wanted))
        ignored = " (git ignores it, so use `git add -f`)" if repo.ignores(VERIFIERS) else ""
        console.warn(f"added the verifier to {VERIFIERS}; commit that file{ignored}")


def _extend(root: Path, wanted: tuple[Verifier, ...]) -> None:
    place, lock = root / VERIFIERS, root / f"{VERIFIERS}.lock"
    if place.is_symlink() or place.parent.is_symlink():
        raise HibiError(f"{VERIFIERS} is behind a symbolic link", "Make it a plain file in a plain folder.")
    place.parent.mkdir(exist_ok=True)
    for _ in attempts(LOCK_PATIENCE_SECONDS):
        try:
            file = lock.open("xb")
        except FileExistsError:
            continue
        try:
            with file:
                old = _parse(VERIFIERS, _bytes(root, VERIFIERS), VerifierManifest)
                new = VerifierManifest(tuple(dict.fromkeys(old.verifiers + wanted)), old.schema)
                file.write(msgspec.json.format(msgspec.json.encode(new)) + b"\n")
            lock.replace(place)
        except BaseException:
            lock.unlink(missing_ok=True)
            raise
        return
    raise HibiError(f"{VERIFIERS} is locked", f"If no hibi command is running, delete {VERIFIERS}.lock.")


def _bytes(root: Path | None, name: str) -> bytes | None:
    if root is None or not os.path.lexists(root / name):
        return None
    if not (root / name).is_file():
        raise HibiError(f"{name} is not a file", "Replace it with one, or delete it.")
    with open(root / name, "rb") as file:
        return file.read(MAX_BATCH_BYTES + 1)


def _parse(name: str, data: bytes | None, kind: type[T]) -> T:
    parsed: T = kind() if data is None else jsonfile.parse(name, data, kind)
    return parsed
