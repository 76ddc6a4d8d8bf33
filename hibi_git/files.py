"""Editing files of the working tree. What an edit does not touch stays, byte for byte."""

import os
import re
import shutil
import tempfile
from codecs import BOM_UTF8
from itertools import takewhile
from pathlib import Path

from hibi_engine.errors import HibiError
from hibi_engine.model import Span
from hibi_engine.text import decode, unify_newlines

from .paths import is_repository_path

_LINE_END = re.compile(r"\r\n?|\n")


def place_of(root: Path, path: str) -> Path:
    """The regular file that a path from the root names, through links that stay in the repository."""
    root, place = Path(os.path.realpath(root)), Path(os.path.realpath(root / path))
    if not place.is_relative_to(root) or not is_repository_path(place.relative_to(root).as_posix()):
        raise HibiError(f"{path} leads outside the repository", "Hibi edits only files that are in it.")
    if not place.is_file():
        raise HibiError(f"{path} is not a file in the working tree", "Check it out first.")
    return place


def replace(root: Path, path: str, span: Span, old: str, new: str) -> None:
    """Put `new` where `Text.content` has `old`. It refuses if the file has something else there by now."""
    data = place_of(root, path).read_bytes()
    if decode(path, data)[span[0] : span[1]] != old:
        raise HibiError(f"{path} changed while hibi was reading it", "Run the command again.")
    write_bytes(root, path, _spliced(data, span, new))


def write_bytes(root: Path, path: str, data: bytes) -> None:
    """Replace a file in one step, keeping its mode. A reader sees the old bytes or the new."""
    place = place_of(root, path)
    if not os.access(place, os.W_OK):
        raise HibiError(f"{path} is read-only", "Make it writable.")
    handle, temporary = tempfile.mkstemp(prefix=".hibi-", dir=place.parent)
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        shutil.copymode(place, temporary)
        os.replace(temporary, place)
    finally:
        Path(temporary).unlink(missing_ok=True)


def least_edit(before: str, after: str) -> tuple[Span, str]:
    """The span of `before` that has to give way, and to what."""

    def shared(one: str, other: str) -> int:
        return sum(takewhile(bool, map(str.__eq__, one, other)))

    head = shared(before, after)
    tail = shared(before[head:][::-1], after[head:][::-1])
    return (head, len(before) - tail), after[head : len(after) - tail]


def _spliced(data: bytes, span: Span, new: str) -> bytes:
    """New lines end as the line of the edit does."""
    raw = data.decode("utf-8-sig")
    start, end = (_raw_offset(raw, offset) for offset in span)
    ending = _LINE_END.search(raw, start) or _LINE_END.search(raw)
    new = unify_newlines(new).replace("\n", ending[0] if ending else "\n")
    return BOM_UTF8 * data.startswith(BOM_UTF8) + (raw[:start] + new + raw[end:]).encode()


def _raw_offset(raw: str, offset: int) -> int:
    """Each CRLF before an offset counted as one character."""
    for pair in re.finditer("\r\n", raw):
        if pair.start() >= offset:
            break
        offset += 1
    return offset
