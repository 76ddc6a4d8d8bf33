"""A name in a passage, and the ways in which it can be read."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

NAME = r"[A-Za-z_$][\w$]*+"
DOTTED = rf"{NAME}(?:(?:\.|::|#){NAME}){{0,15}}+"
RESULT = "()"  # in a receiver: what the call before it returns
UNKNOWN = "?"  # and what later calls return
_SEPARATOR = re.compile(r"\.|::|#")
_DISTINCT = re.compile(r"[A-Za-z0-9]_+[A-Za-z0-9]|[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}")
_STRING = re.compile(r"""\"\"\"[\s\S]*?\"\"\"|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'""")
_ARGUMENT = re.compile(rf"[(\[{{)\]}}]|(?<=[(,{{])[\s\\]*+({NAME})\s*+(?::[\w\[\]. |]++)?(=(?!=|>)|:(?!:))")
_PARENTHESIS = re.compile(r"[()]")
_DEEPEST_CALL = 10
_LONGEST_CALL = 3000


class Reading(NamedTuple):
    """`member` is a name on a receiver of unknown type, which comes before it in `parts` if it has a name."""

    kind: Literal["name", "member", "parameter", "flag", "key", "path"]
    parts: tuple[str, ...]
    parameter: str = ""
    firm: bool = False  # it is gone once its owner lacks it, even if the word lives on elsewhere
    home: str = ""  # the file of the doc comment whose subject is the owner

    @property
    def name(self) -> str:
        return self.parameter if self.kind == "parameter" else self.parts[-1]


class Mention(NamedTuple):
    offset: int  # in the passage
    written: str
    readings: tuple[Reading, ...]  # the most specific first
    called: bool = False
    marked: bool = True  # as code, by backticks or a role
    is_topic: bool = False  # named above the passage, as for "Defaults to 5."
    lives_on: bool = False  # it has a meaning in the present code, if perhaps not its first


def split(dotted: str) -> tuple[str, ...]:
    return tuple(part for part in _SEPARATOR.split(dotted) if part and part != "prototype")


def is_distinct(name: str) -> bool:
    """Whether it is no plain word, which anything might be called."""
    return bool(_DISTINCT.search(name))


def qualified(offset: int, written: str, parts: Sequence[str], called: bool) -> Iterator[Mention]:
    """A dotted name, after each of its prefixes: if a class is gone, that is the finding."""
    for length in range(1, len(parts) + 1):
        prefix, is_whole = tuple(parts[:length]), length == len(parts)
        if prefix[-1] in (RESULT, UNKNOWN):
            continue
        if is_whole or length > 1 or prefix[0][0].isupper():
            readings = [Reading("name", prefix, firm=True)]
            if length > 1:
                readings.append(Reading("member", prefix))
            if is_whole and length > 1 and not called:
                readings.append(Reading("key", (".".join(prefix),)))
            shown = written if is_whole else ".".join(prefix)
            yield Mention(offset, shown, tuple(readings), called and is_whole)


def without_strings(code: str) -> str:
    return _STRING.sub(lambda string: '"' + " " * (len(string[0]) - 2) + '"', code)


def arguments(code: str, opening: int) -> Iterator[tuple[int, str, str]]:
    """The offset, name and sign of each `name=` and `name:` in the bracket, or in an object there."""
    open_: list[str] = []
    for token in _ARGUMENT.finditer(code, opening, opening + _LONGEST_CALL):
        if token[1]:
            if len(open_) == 1 or (token[2] == ":" and set(open_[1:]) == {"{"}):
                yield token.start(1), token[1], token[2]
        elif token[0] in "([{":
            if len(open_) == _DEEPEST_CALL:
                return
            open_.append(token[0])
        elif len(open_) > 1:
            open_.pop()
        else:
            return


def closing(code: str, opening: int) -> int:
    """The offset after the parenthesis that matches."""
    depth = 0
    for sign in _PARENTHESIS.finditer(code, opening, opening + _LONGEST_CALL):
        if not (depth := depth + (1 if sign[0] == "(" else -1)):
            return sign.end()
    return len(code)


def passed(code: str, opening: int, callee: Mention, shift: int = 0) -> Iterator[Mention]:
    """What a call passes by name, and the fields that a struct literal sets."""
    for offset, name, sign in arguments(code, opening):
        readings = [
            Reading("name", (*reading.parts, name), firm=True)
            if code[opening] == "{"
            else Reading("parameter", reading.parts, name, firm=sign == "=" and reading.firm)
            for reading in callee.readings
            if reading.kind != "key"
        ]
        yield Mention(offset + shift, name, tuple(readings))
