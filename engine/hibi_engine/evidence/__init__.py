"""What a behavioral claim rests on: the definitions that its code uses.

    reading: a definition's hash and the names in it -> uses: what those stand for -> reach: to some depth

Only `reading` parses. What it finds depends on one file's text alone, so it can be cached.
"""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from ..model import Record
from ..remarks import ChangedEvidence

Chain = tuple[str, ...]  # a dotted name: `retry.Policy.delay`
Entry = tuple[str, str, str]  # path, symbol (empty for a file), hash
SELF = "self"  # stands for `this`, `Self`, `cls` and a Go receiver too
# A type's hash covers the functions of these names, so the list is the same for every language.
CONSTRUCTORS = ("__init__", "__post_init__", "constructor", "initialize", "init")


class Body(Record, frozen=True):
    """A definition or a span: its hash, and what it names."""

    hash: str = ""
    symbol: str = ""  # that it is, or lies in
    line: int = 0
    uses: tuple[Chain, ...] = ()
    members: tuple[str, ...] = ()  # names after a dot, on a value of unknown type
    hints: tuple[Chain, ...] = ()  # in annotations that are no part of the hash
    has_locals: bool = False  # a span uses variables that its function gave a value before it


class Piece(NamedTuple):
    """A definition, a whole file, or an import from outside the repository."""

    path: str
    symbol: str = ""
    foreign: Chain = ()  # the module and the names that the import takes from it


class Gathered(NamedTuple):
    entries: tuple[Entry, ...]
    guessed: Collection[tuple[str, str]]
    blobs: tuple[tuple[str, str], ...]  # while these files stay as they are, so does the evidence
    version: str
    body: Callable[[str, str], Body]  # of any definition or file; with no hash if there is none


def differences(baseline: Iterable[Entry], now: Gathered) -> list[ChangedEvidence]:
    """What only moved to another file is the same. A new guess is no news: a type hint can bring one."""
    old, new = ({(path, symbol): hashed for path, symbol, hashed in side} for side in (baseline, now.entries))
    if old == new:
        return []

    def content(key: tuple[str, str], hashed: str) -> tuple[str, str]:
        return key[1] or key[0].rpartition("/")[2], hashed

    had, has = ({content(*item) for item in side.items()} for side in (old, new))
    found = []
    for key, hashed in sorted(old.items()):
        has_moved = key not in new and content(key, hashed) in has
        if not has_moved and (current := new.get(key) or now.body(*key).hash) != hashed:
            found.append(changed(*key, "changed" if current else "missing", now.body(*key).line))
    for key in sorted(new.keys() - old.keys()):
        if key not in now.guessed and content(key, new[key]) not in had:
            found.append(changed(*key, "new", now.body(*key).line))
    return sorted(found, key=lambda one: one.kind != "changed")


def changed(path: str, symbol: str, kind: str, line: int) -> ChangedEvidence:
    verb = {"changed": "changed", "new": "is new evidence", "missing": "is gone"}[kind]
    return ChangedEvidence(path, kind, f"{symbol or 'the file'} {verb}", symbol, line)
