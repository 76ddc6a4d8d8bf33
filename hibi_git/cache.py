"""Disposable files under the git directory. A damaged, foreign or unwritable one is the same as none."""

import os
import zlib
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

V = TypeVar("V")
KEPT_ENTRIES = 20_000


class Cache:
    """A workspace's tables. One `save` writes all that have grown."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tables: dict[str, Table[Any]] = {}
        self._is_off = False

    def table(self, name: str, kind: Any, kept: int = KEPT_ENTRIES) -> "Table[Any]":
        """`kind` is the type of its values, and `kept` how many unused entries it keeps."""
        if name not in self._tables:
            self._tables[name] = Table(self, name, kind, kept)
        return self._tables[name]

    def save(self) -> None:
        for table in self._tables.values():
            table.save()

    def erase(self) -> None:
        """Delete every file, and write no more: they quote what the ledger does."""
        import shutil

        shutil.rmtree(self._folder, ignore_errors=True)
        self._is_off = True

    def read(self, name: str, kind: Any) -> Any:
        with suppress(OSError, msgspec.DecodeError):
            data = memoryview((self._folder / name).read_bytes())
            if data[:4] == self._checksum(data[4:]):
                return msgspec.msgpack.decode(data[4:], type=kind)
        return None

    def write(self, name: str, value: object) -> None:
        if self._is_off:
            return
        temporary = self._folder / f"{name}.{os.getpid()}"
        with suppress(OSError, UnicodeError):  # msgpack cannot hold a file name that is not UTF-8
            body = msgspec.msgpack.encode(value)
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with temporary.open("wb") as file:
                    file.writelines((self._checksum(body), body))
                temporary.replace(self._folder / name)
            finally:
                temporary.unlink(missing_ok=True)

    def _checksum(self, body: bytes | memoryview) -> bytes:
        return zlib.crc32(body, self._stamp).to_bytes(4)

    @cached_property
    def _stamp(self) -> int:
        """Differs whenever the code that filled a cache does, even at the same version number."""
        stamp = 0
        for package, deep in (
            ("hibi_git", True),
            ("hibi_engine", True),
            ("tree_sitter_language_pack", False),
        ):
            spec = find_spec(package)
            for place, folders, files in os.walk(
                os.path.dirname(spec.origin) if spec and spec.origin else ""
            ):
                folders[:] = (
                    sorted(set(folders) - {"__pycache__", "cli", "commands", "render"}) if deep else []
                )
                for name in sorted(files):
                    stat = os.stat(os.path.join(place, name))
                    stamp = zlib.crc32(b"%d %d" % (stat.st_size, stat.st_mtime_ns), stamp)
        return stamp


class Table(Generic[V]):
    """A dictionary that outlives the run. It is read on first use, and forgets what has long been unused."""

    def __init__(self, cache: Cache, name: str, kind: Any, kept: int) -> None:
        self._cache, self._name, self._kept = cache, name, kept
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._used: dict[str, V] = {}
        self._grown = False

    @cached_property
    def _stored(self) -> dict[str, msgspec.Raw]:
        return self._cache.read(self._name, dict[str, msgspec.Raw]) or {}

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
            self._cache.write(self._name, dict(unused[-max(self._kept, len(self._used)) :]) | self._used)
            self._grown = False
