"""A pair whose first line is `pin SYMBOL` is anchored by name."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from hibi_engine.anchor import find
from hibi_engine.code import anchoring as code
from hibi_engine.errors import HibiError
from hibi_engine.model import Target
from hibi_engine.text import Text
from tests.engine.edits import assert_verdict, each_pair, read_pair, unmark


def pinned(file):
    path, old, new = read_pair(file)
    first, _, rest = old.partition("\n")
    symbol = first.removeprefix("pin ") if first.startswith("pin ") else None
    before, claimed = unmark(path, rest if symbol else old)
    return code.pin(before, Target(symbol=symbol, chars=claimed)), before, *unmark(path, new)


@each_pair("code")
@pytest.mark.parametrize("upgraded", [False, True], ids=["", "recorded by another grammar"])
def test_edit(file, upgraded):
    side, before, after, expected = pinned(file)
    if upgraded and side.node.language != "text":
        side = replace(side, node=replace(side.node, version="0", semantic_hash="0", structural_hash="0"))
    assert_verdict(file, side, before, after, expected)


@each_pair("code")
def test_what_was_found_can_be_attested_again(file):
    side, _, after, _ = pinned(file)
    found = find(side, after)
    if found.state == "orphaned":
        assert (found.span, code.changes(side, after, found)) == (None, ())
    elif "parameter-removed" in file.name:
        with pytest.raises(HibiError, match="has no parameter"):
            code.repin(side, after, found)
    else:
        assert find(code.repin(side, after, found), after).state == "unchanged"


ONE_VALUE = (
    "constant.cs constant.php constant.swift default.cpp default.kt default.py default.rb "
    "entry.json entry.py entry.toml entry.yaml literal.py variable.sh"
)


@pytest.mark.parametrize("name", ONE_VALUE.split())
def test_one_changed_value_is_the_whole_difference(name):
    side, _, after, _ = pinned(
        Path(__file__).parents[2] / "edits/code/changed" / name.replace(".", ".before.")
    )
    found = find(side, after)
    (change,) = code.changes(side, after, found)
    start, end = found.span
    undone = (
        after.content[:start]
        + after.slice(found.span).replace(change.new, change.old, 1)
        + after.content[end:]
    )
    assert change.kind == "value"
    assert find(side, Text(after.path, undone)).holds
