"""Disposable files under the git directory. A damaged, foreign or unwritable one is the same as none."""

import os
import zlib
from contextlib import suppress
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from ..git import Repository

V = TypeVar("V")
KEPT_ENTRIES = 20_000


def folder(repo: Repository) -> Path:
    return repo.common_dir / "hibi" / "cache"


@cache
def _stamp() -> int:
    """Differs whenever the code that filled a cache does, even at the same version number."""
    stamp = 0
    for package, deep in (("hibi_git", True), ("hibi_engine", True), ("tree_sitter_language_pack", False)):
        spec = find_spec(package)
        for place, folders, files in os.walk(os.path.dirname(spec.origin) if spec and spec.origin else ""):
            folders[:] = sorted(set(folders) - {"__pycache__", "cli", "commands", "render"}) if deep else []
            for name in sorted(files):
                stat = os.stat(os.path.join(place, name))
                stamp = zlib.crc32(b"%d %d" % (stat.st_size, stat.st_mtime_ns), stamp)
    return stamp


def _checksum(body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, _stamp()).to_bytes(4)


def load(repo: Repository, name: str, kind: Any) -> Any:
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview((folder(repo) / name).read_bytes())
        if data[:4] == _checksum(data[4:]):
            return msgspec.msgpack.decode(data[4:], type=kind)
    return None


def save(repo: Repository, name: str, value: object) -> None:
    temporary = folder(repo) / f"{name}.{os.getpid()}"
    with suppress(OSError, UnicodeError):  # msgpack cannot hold a file name that is not UTF-8
        body = msgspec.msgpack.encode(value)
        temporary.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.writelines((_checksum(body), body))
            temporary.replace(folder(repo) / name)
        finally:
            temporary.unlink(missing_ok=True)


class Memo(Generic[V]):
    """A dictionary that outlives the run. It is read on first use, and forgets what has long been unused."""

    def __init__(self, repo: Repository, name: str, kind: Any) -> None:
        self._repo, self._name = repo, name
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._used: dict[str, V] = {}
        self._grown = False

    @cached_property
    def _stored(self) -> dict[str, msgspec.Raw]:
        return load(self._repo, self._name, dict[str, msgspec.Raw]) or {}

    def get(self, key: str) -> V | None:
        if (value := self._used.get(key)) is None and (raw := self._stored.get(key)) is not None:
            value = self._used[key] = self._decode(raw)
        return value

    def put(self, key: str, value: V) -> V:
        self._used[key], self._grown = value, True
        return value

    def save(self) -> None:
        if self._grown:
            unused = [item for item in self._stored.items() if item[0] not in self._used]
            save(self._repo, self._name, dict(unused[-max(KEPT_ENTRIES, len(self._used)) :]) | self._used)
            self._grown = False
