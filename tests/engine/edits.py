"""Each pair in tests/edits is one kind of edit. Its folder is the verdict; «» mark the claim."""

from pathlib import Path

import pytest

from hibi_engine.anchor import anchoring, find
from hibi_engine.text import Text, decode


def each_pair(folder):
    files = sorted((Path(__file__).parents[1] / "edits" / folder).glob("*/*.before.*"))
    return pytest.mark.parametrize(
        "file", files, ids=lambda file: f"{file.parent.name}/{file.name.replace('.before', '')}"
    )


def read_pair(file):
    """The path that both versions go by, and their marked contents."""
    versions = file, file.with_name(file.name.replace(".before.", ".after."))
    return "page" + file.suffix, *(decode(one.name, one.read_bytes()) for one in versions)


def unmark(path, marked):
    span = (marked.index("«"), marked.index("»") - 1) if "«" in marked else None
    return Text(path, marked.replace("«", "").replace("»", "")), span


def assert_verdict(file, side, before, after, expected):
    """`expected` is the span in `after`, if the pair marks one."""
    assert find(side, before).state == "unchanged"
    found = find(side, after)
    assert ("holds" if found.holds else found.state) == file.parent.name
    assert expected in (None, found.span)
    if found.holds or found.state == "changed":
        assert bool(anchoring(side.role).changes(side, after, found)) != found.holds
        assert (found.digest == find(side, before).digest) == found.holds
    return found
