"""A pair whose first line is `pin SYMBOL` is anchored by name."""

import pytest
from msgspec.structs import replace

from hibi_engine.anchor import find
from hibi_engine.code import anchoring as code
from hibi_engine.code import symbol_of
from hibi_engine.model import Target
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
def test_one_changed_value_is_the_whole_difference(file):
    side, _, after, _ = pinned(file)
    found = find(side, after)
    changes = code.changes(side, after, found)
    if [change.kind for change in changes] == ["value"]:
        start, end = found.span
        undone = after.slice(found.span).replace(changes[0].new, changes[0].old, 1)
        assert find(side, unmark(after.path, after.content[:start] + undone + after.content[end:])[0]).holds
    elif found.state == "changed" and symbol_of(side) == "" and not found.renamed:
        assert find(code.repin(side, after, found), after).state == "unchanged"
