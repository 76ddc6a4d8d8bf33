"""The slip that keeps a sample from parsing.

Much that does not parse is meant not to: pseudo-code, a sketch of a signature, half of a function. What tells
a mistake from those is that one mark, added, removed or replaced, makes the whole sample sound.
"""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, islice
from textwrap import dedent
from typing import NamedTuple

from ...formats.patterns import lazy
from ...languages.data_samples import DataSyntax
from ...languages.samples import SampleSyntax
from .parsing import ELISION, parse_in, prepared, trees, unquoted

_PAIRS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = lazy(
    r"""(?<![:\w])//.*|/\*[\s\S]*?\*/|(?<!\S)#[ #].*|'''[\s\S]*?'''|\"\"\"[\s\S]*?\"\"\"|`[^`]*+`"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[][(){}"']"""
)
_PLACEHOLDER = lazy(
    r"(?m)^[ \t]*<[\w/]|(?<![\w>:.])<[\w][\w -]*>|\{\{[^{}\n]*\}\}|\{%|\$\{|\$[A-Z]|\.\.(?![\w=/.])"
)
_ERROR_REMARK = lazy(r"(?i)(?://|#).*(?:\b(?:error|invalid|wrong|bad|fails?|incorrect|illegal)\b|❌)")
# A comment in the middle of a statement stands for code.
_REMARK_AS_VALUE = lazy(r"[^\s;{}/*] ?/\*[ \w.]|[=.] *+(?://|# )|\(\s*+//.*+\s*+\)|/\* ?\.\.\.")
_MOST_ERRORS = 3
_MOST_TRIED = 60
_LONGEST = 6000


class Repair(NamedTuple):
    start: int
    end: int
    text: str

    def applied(self, code: str) -> str:
        return code[: self.start] + self.text + code[self.end :]


class Parsing(NamedTuple):
    is_sound: bool
    repair: Repair | None = None


def check_program(code: str, syntax: SampleSyntax) -> Parsing:
    """For a sample whose tree is not sound."""
    ready = prepared(code, syntax)
    if _is_sketch(code) or (syntax.accepts and syntax.accepts(ready)):
        return Parsing(False)
    tried = trees(ready, syntax)
    # A stray quote or bracket does much damage in the right frame, and a wrong frame may hide it.
    best = [tree for tree in tried if tree is tried[0] or tree.frame in syntax.frames[:1]][:2]
    if not tried[0].errors or min(len(tree.errors) for tree in best) > _MOST_ERRORS:
        return Parsing(not tried[0].errors)

    def is_sound(mended: str) -> bool:
        if syntax.accepts:
            return syntax.accepts(mended)
        return any(not parse_in(mended, tree.grammar, tree.frame).errors for tree in best)

    repair = _repair(ready, [at for error in tried[0].errors for at in error], is_sound)
    if repair and repair.text == "," and not _is_enclosed(ready, repair.start):
        return Parsing(False)  # the sample lists expressions, a line each
    return Parsing(False, repair)


def _is_enclosed(code: str, at: int) -> bool:
    marks = [token[0] for token in _TOKEN.finditer(code, 0, at)]
    return sum(mark in _PAIRS for mark in marks) > sum(mark in _PAIRS.values() for mark in marks)


def check_data(code: str, syntax: DataSyntax) -> Parsing:
    ready = syntax.prepare(unquoted(code))
    place = _data_error(ready, syntax)
    if place is None or _is_sketch(code):
        return Parsing(place is None)
    repair = _repair(ready, [place], lambda mended: _data_error(mended, syntax) is None, syntax)
    return Parsing(False, repair)


def _data_error(code: str, syntax: DataSyntax) -> int | None:
    place = syntax.error(code)
    if place is None or not syntax.grammar:
        return place
    plain = dedent(code).encode("ascii", "replace").decode()
    return place if parse_in(plain, syntax.grammar, ("", "\n")).errors else None


def _is_sketch(code: str) -> bool:
    if len(code) > _LONGEST or _ERROR_REMARK.search(code) or _REMARK_AS_VALUE.search(code):
        return True
    bare = _TOKEN.sub(lambda token: token[0] if len(token[0]) == 1 else " ", code)
    bare = re.sub(r"(?m)^[ \t]*\.\.\.(?= +\S)", "", bare) if ">>> " in bare else bare
    return bool(ELISION.search(bare) or _PLACEHOLDER.search(bare))


def _repair(
    code: str,
    places: list[int],
    is_sound: Callable[[str], bool],
    data: DataSyntax | None = None,
) -> Repair | None:
    """The first of the likely edits that works. A sample may be cut short, so none is at either end."""
    first, last = len(code) - len(code.lstrip()), len(code.rstrip())
    own = (
        Repair(*match.span(), match.expand(text))
        for pattern, text in (data.slips if data else ())
        for match in re.finditer(pattern, code, re.M)
    )
    usual = [] if data and data.is_bare else _balancing(code)
    if usual is None:
        usual = list(_punctuating(code, _lines_near(code, places)))
    edits = dict.fromkeys([*usual, *own])
    inner = [
        edit
        for edit in islice(edits, _MOST_TRIED)
        if edit.text in ('"', "'")
        or (first < edit.start and (edit.end < last or code[edit.start : last] == ")"))
    ]
    for edit in inner:
        if is_sound(edit.applied(code)):
            return edit
    # The same slip may have been made twice.
    twice = (pair for pair in combinations(sorted(inner), 2) if _are_alike(*pair, code))
    return next(
        (one for one, other in islice(twice, _MOST_TRIED // 3) if is_sound(one.applied(other.applied(code)))),
        None,
    )


def _are_alike(one: Repair, other: Repair, code: str) -> bool:
    """Two missing semicolons are rather a list of expressions than two slips."""
    marks = {(code[edit.start : edit.end], edit.text) for edit in (one, other)}
    return len(marks) == 1 and one.text in ("", ",")


def _lines_near(code: str, places: list[int]) -> list[tuple[int, int]]:
    """The line of each place, and the last line with text before it."""
    found = []
    for place in places:
        start = code.rfind("\n", 0, max(0, min(place, len(code)))) + 1
        for at in (start, code.rfind("\n", 0, len(code[:start].rstrip())) + 1):
            end = code.find("\n", at)
            found.append((at, len(code) if end < 0 else end))
    return list(dict.fromkeys(found))


def _balancing(code: str) -> list[Repair] | None:
    """Edits for the first quote or bracket that has no partner. None if all have one."""
    opened: list[int] = []
    for token in _TOKEN.finditer(code):
        mark, at = token[0], token.start()
        if mark == '"' or (mark == "'" and not re.match(r"[&<]'|[ ,]'\w+[>,]", code[at - 1 : at + 12])):
            end = (code + "\n").index("\n", at)
            tail = len(code[:end].rstrip(" ,;)]}"))
            return [Repair(place, place, mark) for place in range(end, max(at, tail - 1), -1)]
        if mark in _PAIRS:
            opened.append(at)
        elif mark in _PAIRS.values():
            wanted = _PAIRS[code[opened[-1]]] if opened else ""
            if mark == wanted:
                opened.pop()
            elif wanted:
                edits = [Repair(at, at, wanted), Repair(at, at + 1, ""), Repair(at, at + 1, wanted)]
                return edits + _closing(code, opened[-1])
            else:  # a sample may start in the middle of a block
                return [Repair(at, at + 1, "")] if mark == ")" else []
    return _closing(code, opened[-1]) if opened else None


def _closing(code: str, opening: int) -> list[Repair]:
    """A bracket that is left open is closed at the end of its line. A brace may be left open on purpose."""
    end = len(code[: (code + "\n").index("\n", opening)].rstrip(" ;:"))
    if code[opening] == "{":
        return []
    ends = [] if code[end - 1] in "([{," else [end]
    ends += (one.end() for one in re.compile(r"^[ \t]*+[})]++(?=;)", re.M).finditer(code, opening))
    return [Repair(at, at, _PAIRS[code[opening]]) for at in ends]


def _punctuating(code: str, lines: list[tuple[int, int]]) -> Iterator[Repair]:
    for start, end in lines:
        line = _TOKEN.sub(_masked, code[start:end]).rstrip()
        last = start + len(line)
        if line.endswith(";"):
            yield Repair(last - 1, last, ",")
            yield Repair(last - 1, last, "")
        elif line.strip() and line[-1] not in "([{,":
            yield from (Repair(last, last, mark) for mark in ",:")
            if " = " in line and ";" in code[last:]:
                yield Repair(last, last, ";")
        for mark in re.finditer(r"\.(?= )|,(?=,)|\.(?=\.\w)", line):
            at = start + mark.start()
            yield from (Repair(at, at + 1, text) for text in (",", ""))
        for generic in re.finditer(r"\b[A-Z]\w*<[A-Z]\w*+(?= \w)", line):
            yield Repair(start + generic.end(), start + generic.end(), ">")


def _masked(token: re.Match[str]) -> str:
    if token[0][0] in "/#":
        return " " * len(token[0])
    return token[0] if len(token[0]) == 1 else "x" * len(token[0])
