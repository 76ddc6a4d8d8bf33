"""Looking into trees and comparing them, from their raw bytes. libgit2's diff visits every subtree."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache

from .repository import Repository

TREE, SUBMODULE, SYMLINK = b"40000", b"160000", b"120000"
Entry = tuple[bytes, str]  # mode and object id
ABSENT: Entry = (b"", "")


def is_file(mode: bytes) -> bool:
    return mode.startswith(b"100")


class Trees:
    def __init__(self, repo: Repository) -> None:
        self._repo, self._id_bytes = repo, repo.id_bytes
        self._raw_entry = re.compile(rb"[^\0]+\0.{%d}" % repo.id_bytes, re.DOTALL)
        self._raw = lru_cache(512)(self._read)
        self.entries = lru_cache(4096)(self._entries)

    def _read(self, tree: str) -> frozenset[bytes]:
        """Each entry as git stores it: mode, space, name, NUL, binary id."""
        return frozenset(self._raw_entry.findall(self._repo.read(tree)) if tree else ())

    def _split(self, raw: bytes) -> tuple[bytes, str, str]:
        mode, _, name = raw[: -self._id_bytes - 1].partition(b" ")
        return mode.lstrip(b"0"), os.fsdecode(name), raw[-self._id_bytes :].hex()  # some tools wrote 040000

    def _entries(self, tree: str) -> dict[str, Entry]:
        return {name: (mode, id) for mode, name, id in map(self._split, self._raw(tree))}

    def entry(self, tree: str, path: str) -> Entry:
        mode = TREE
        for name in path.split("/"):
            if mode != TREE:
                return ABSENT
            mode, tree = self.entries(tree).get(name, ABSENT)
        return mode, tree

    def diff(self, old: str, new: str) -> Iterator[tuple[str, str, str]]:
        """Path, old blob and new blob of each regular file that differs. An empty id is none."""
        todo = [("", old, new)]
        while todo:
            prefix, old, new = todo.pop()
            before, after = self._raw(old), self._raw(new)
            changed: dict[tuple[str, bool], list[str]] = {}
            for raw in before ^ after:
                mode, name, id = self._split(raw)
                if mode == TREE or is_file(mode):
                    changed.setdefault((name, mode == TREE), ["", ""])[raw in after] = id
            for (name, is_tree), (was, now) in changed.items():
                if is_tree:
                    todo.append((f"{prefix}{name}/", was, now))
                elif was != now:
                    yield prefix + name, was, now
