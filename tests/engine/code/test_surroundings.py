"""The files in `cases/` hold many short edits. Each starts with `== FILE[::SYMBOL] | OUTCOME | NAME`.

`⟦old→new⟧` is an edit, and «» mark the claim where there is no symbol. The outcome is `holds`, a state,
or the end of a note that a changed claim must have.
"""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from hibi_engine.anchor import find
from hibi_engine.code import anchoring as code
from hibi_engine.code import as_text
from hibi_engine.model import Target
from hibi_engine.text import Text
from tests.engine.edits import unmark

EDIT = re.compile("⟦(.*?)→(.*?)⟧", re.S)


def read_cases():
    for file in sorted((Path(__file__).parent / "cases").glob("*.txt")):
        for case in re.split(r"(?m)^== ", file.read_text("utf-8"))[1:]:
            head, _, body = case.partition("\n")
            where, outcome, name = head.split(" | ")
            yield pytest.param(where, outcome, body, id=f"{file.stem}: {where}: {name}")


CASES = [*read_cases()]


def versions(where, body):
    path, _, symbol = where.partition("::")
    before, span = unmark(path, EDIT.sub(r"\1", body))
    after, _ = unmark(path, re.sub("[«»]", "", EDIT.sub(r"\2", body)))
    return code.pin(before, Target(symbol=symbol or None, chars=span)), before, after


def notes(side, after, found):
    changes = code.changes(side, after, found)
    return [f"{one.name}: {one.old} -> {one.new}" if one.old else one.new for one in changes]


def state(found):
    return "holds" if found.holds else found.state


@pytest.mark.parametrize("where, outcome, body", CASES)
def test_edit(where, outcome, body):
    side, before, after = versions(where, body)
    assert find(side, Text(before.path, before.content + "\n")).state == "unchanged"
    found = find(side, after)
    if outcome in ("holds", "changed", "orphaned"):
        assert state(found) == outcome
    else:
        assert found.state == "changed"
        assert outcome in [note[-len(outcome) :] for note in notes(side, after, found)]
    if found.state == "changed":
        assert notes(side, after, found)
        assert find(code.repin(side, after, found), after).state == "unchanged"


@pytest.mark.parametrize("where, outcome, body", CASES)
def test_an_older_side_gets_the_same_verdict_from_its_attested_file(where, outcome, body):
    side, before, after = versions(where, body)
    hints = replace(side.node.hints, surroundings=(), peers=1, siblings=0)
    completed = code.complete(replace(side, node=replace(side.node, hints=hints)), before)
    assert find(completed, after) == find(side, after)


def was_text(case):
    where, outcome, _ = case.values
    is_new = re.match(r"Dockerfile|Makefile|go\.mod|\w+\.(ini|tf|sql|proto|graphql)", where)
    return is_new and outcome != "holds"


@pytest.mark.parametrize("where, outcome, body", [*filter(was_text, CASES)])
def test_lines_that_were_recorded_as_text_are_as_well_guarded(where, outcome, body):
    side, before, after = versions(where, body)
    lines = as_text.pin(before, side.position)
    assert find(lines, Text(before.path, f"\n{before.content}\n")).holds
    assert not find(lines, after).holds


def test_marks_that_other_rules_made_are_not_compared():
    side, before, _ = versions("a.py", "def f(a):\n    if a:\n        «retry(5)»\n")
    hints = replace(side.node.hints, surroundings=("v0000", "c123456"))
    assert find(replace(side, node=replace(side.node, hints=hints)), before).holds
