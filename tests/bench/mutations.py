"""Edits that leave a claim's own text alone, and change what is around it. Each must make the claim gate.

An edit takes a file's lines, a unit and the file's other units. It gives the new lines by the index of the
line that each replaces, or None where it does not apply.
"""

import re
from collections import defaultdict

from tests.bench.replay_oracles import layout

GUARDS = {"python": ("if never:", None), "go": ("if never {", "}"), "rust": ("if never {", "}")}
IMMOVABLE = re.compile(r"\s*((this|super)\(|return;?$)")  # must come first, or is the return itself
RETURNS = {"python": "return", "go": "return"}


def own_lines(unit):
    return range(unit.first - 1, unit.last)


def margin(lines, unit):
    return re.match(r"\s*", lines[unit.first - 1])[0]


def is_one_statement(lines, unit):
    """Lines inside a string cannot be indented or commented out."""
    return unit.kind == "statement" and not any(
        '"""' in lines[at] or "`" in lines[at] for at in own_lines(unit)
    )


def put_under_a_condition(language, lines, unit, _):
    if not is_one_statement(lines, unit):
        return None
    opening, closing = GUARDS.get(language, ("if (never) {", "}"))
    edit = {at: "    " + lines[at] for at in own_lines(unit)}
    edit[unit.first - 1] = f"{margin(lines, unit)}{opening}\n{edit[unit.first - 1]}"
    if closing:
        edit[unit.last - 1] += f"\n{margin(lines, unit)}{closing}"
    return edit


def put_after_a_return(language, lines, unit, _):
    if unit.kind != "statement" or "#[" in lines[unit.first - 2] or IMMOVABLE.match(lines[unit.first - 1]):
        return None
    return {
        unit.first - 1: f"{margin(lines, unit)}{RETURNS.get(language, 'return;')}\n{lines[unit.first - 1]}"
    }


def commented_out(language, lines, unit, _):
    if not is_one_statement(lines, unit):
        return None
    sign = "#" if language == "python" else "//"
    edit = {at: f"{sign} {lines[at]}" for at in own_lines(unit)}
    if language == "python":
        edit[unit.last - 1] += f"\n{margin(lines, unit)}pass"
    return edit


def moved_before(language, lines, unit, target):
    if (
        not target
        or unit.first != unit.last
        or IMMOVABLE.match(lines[target.first - 1])
        or IMMOVABLE.match(lines[unit.first - 1])
        or not is_one_statement(lines, unit)
    ):
        return None
    moved = margin(lines, target) + lines[unit.first - 1].lstrip()
    left = margin(lines, unit) + "pass" if language == "python" else ""
    return {unit.first - 1: left, target.first - 1: f"{moved}\n{lines[target.first - 1]}"}


def moved_to_another_function(language, lines, unit, others):
    """One that its own does not call, since a helper is no new owner."""
    around = [one for one in others if one.kind == "function" and one.first <= unit.first <= one.last]
    words = {word for one in around for at in own_lines(one) for word in re.findall(r"\w+", lines[at])}
    later = (
        one
        for one in others
        if one.kind == "statement" and one.first > max((f.last for f in around), default=len(lines))
    )
    target = next(
        (one for one in later if one.name.removesuffix(".<init>").rpartition(".")[2] not in words), None
    )
    return moved_before(language, lines, unit, target)


def moved_to_another_branch(language, lines, unit, others):
    own = layout.conditions(lines, unit.first - 1)
    beside = (one for one in others if one.kind == "statement" and one.name == unit.name and one is not unit)
    for one in beside if own else ():
        theirs = layout.conditions(lines, one.first - 1)
        if theirs and theirs[0] not in own and own[0] not in theirs and ">" not in theirs[0] + own[0]:
            return moved_before(language, lines, unit, one)
    return None


def bound_again(language, lines, unit, _):
    names = layout.bound_names(lines[unit.first - 1])
    if not names or not (unit.kind == "statement" or language in ("python", "typescript")):
        return None
    if unit.kind != "statement" and language == "typescript" and margin(lines, unit):
        return None
    if language == "go" and not unit.written[0].startswith("*ast.AssignStmt"):
        return None
    end = "" if language in RETURNS else ";"
    return {unit.last - 1: f"{lines[unit.last - 1]}\n{margin(lines, unit)}{names[0]} = other{end}"}


def left_out_of_the_build(language, lines, _unit, _others):
    tag = {"go": "//go:build never\n", "rust": "#![cfg(never)]"}.get(language)
    return {0: f"{tag}\n{lines[0]}"} if tag else None


KINDS = {
    "put under a condition": put_under_a_condition,
    "put after a return": put_after_a_return,
    "commented out": commented_out,
    "moved to another function": moved_to_another_function,
    "moved to another branch": moved_to_another_branch,
    "bound again": bound_again,
    "left out of the build": left_out_of_the_build,
}


def apply(edit, language, root, files, units):
    """Edits one unit of each function, so that no edit hides another. Returns those units' indexes."""
    by_file, edited = defaultdict(list), set()
    for index, unit in enumerate(units):
        by_file[unit.file].append((index, unit))
    for path, claimed in by_file.items():
        lines = (root / path).read_bytes().decode().replace("\r\n", "\n").split("\n")
        changes, names = {}, set()
        for index, unit in claimed:
            change = edit(language, lines, unit, files[path].units) if unit.name not in names else None
            touched = {
                one.name
                for one in files[path].units
                if one.kind == "statement" and one.first - 1 in (change or ())
            }
            if (
                change
                and not touched & names
                and all(changes.get(at, line) == line for at, line in change.items())
            ):
                changes |= change
                names |= touched | {unit.name}
                edited.add(index)
        (root / path).write_bytes("\n".join(changes.get(at, line) for at, line in enumerate(lines)).encode())
    return edited
