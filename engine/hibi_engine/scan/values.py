"""Values as code writes them, and whether a sentence quotes one."""

import re
from typing import NamedTuple

from ..languages.literals import spell_number
from ..mentions import occurrences

_LITERAL = re.compile(
    r"""[rbu]?(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)')|(?<![\w.])(?P<number>-?(?:0[xob][\da-fA-F_]+"""
    r"|\d[\d_]*(?:\.\d*)?(?:e-?\d+)?))(?:[lLfF]|[iuf]\d+|usize)?(?!\w)|\b(?P<truth>[Tt]rue|[Ff]alse)\b"
)
_NUMBER = re.compile(r"(?<![\w.-])-?(?:\d{1,3}(?:,\d{3})+|0x[\da-fA-F]+|\d[\d_]*)(?:\.\d+)?(?![\d_]|\.\d)")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {str(number): word for number, word in enumerate(_NUMBER_WORDS.split()) if number > 1}
_BEFORE = re.compile(r"(?i)default(?:(?!\b(?:set|pass|use|if|but|or|unless|when)\b)[^;]){0,60}\Z")
_AFTER = re.compile(
    r"(?i)\W*(?:\w+ )?\W*(?:by default|(?:is the |the |\()default(?: value)?\W*?(?:[).,;:]|\Z))"
)
_CELL = re.compile(r"\|[\s`\"']*\Z")
_HEDGED = re.compile(r"(?i)(?:e\.g\.|example|such as|(?<!is )\bset\b.*\bto|\bif\b.*|\bwhen\b.*)\W*\Z")


class Value(NamedTuple):
    """An expression with one literal in it, such as `5` or `Duration::from_secs(5)`."""

    written: str
    kind: str
    literal: str
    shape: str  # the rest of the expression. With another shape, the literal may be in other units.


def value_of(written: str | None) -> Value | None:
    literals = list(_LITERAL.finditer(written or ""))
    if not written or len(literals) != 1:
        return None
    (match,), group = literals, literals[0].lastgroup or ""
    shape = "".join(_LITERAL.sub("", written).split())
    if group == "number":
        return Value(written, group, _spell(match[group]), shape)
    if shape:
        return None
    return (
        Value(written, "truth", match[group].lower(), "")
        if group == "truth"
        else Value(written, "string", match[group], "")
    )


def places(sentence: str, value: Value) -> list[tuple[int, int]]:
    if value.kind == "string":
        if not value.literal.strip():
            return [one.span() for one in re.finditer(r"""'\s*'|"\s*\"|\bempty\b""", sentence)]
        return occurrences(sentence, value.literal)
    if value.kind == "truth":
        return occurrences(sentence.lower(), value.literal)
    spelled = occurrences(sentence.lower(), _SPELLED.get(value.literal, ""))
    return [one.span() for one in _NUMBER.finditer(sentence) if _spell(one[0]) == value.literal] + spelled


def quoted_at(sentence: str, value: Value, is_constant: bool) -> tuple[int, int] | None:
    """Where the sentence gives this as the value. What can be set has to be said to default to it."""
    for start, end in places(sentence, value):
        before, after = sentence[:start], sentence[end:]
        is_set_off = value.kind != "string" or not value.literal.isalpha() or before[-1:] in tuple("`'\"=*")
        is_default = _BEFORE.search(before) or _AFTER.match(after)
        is_cell = _CELL.search(before) and re.match(r"[\s`\"']*(?:\||\Z)", after)
        is_stated = is_constant and is_set_off and not _HEDGED.search(before)
        if is_default or is_cell or is_stated:
            return start, end
    return None


def _spell(number: str) -> str:
    sign, digits = "-" * number.startswith("-"), number.lstrip("-").replace(",", "")
    return sign + spell_number(digits, floats_differ=False)
