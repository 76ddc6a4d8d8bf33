"""Values as code writes them and as sentences spell them.

`value_of` reads code and `read` reads prose; `agrees` compares the two. `places` finds a value in a
sentence, and `respell` writes another one there in the same way. corrections.py builds on these.
"""

import math
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .model import Span

Kind = Literal["number", "truth", "string", "nothing", "list"]

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# A string with one of these values is in most sentences by chance.
COMMON_WORDS = frozenset(
    "a all an and any are as at be by for from if in is it no not of off on one or the this to with".split()  # noqa: SIM905
)
NOTHING = frozenset(("None", "null", "nil", "undefined"))
MARKED = r"(?<!`)`++([^`]++)`++|<code>(.+?)</code>|\{@\w+ ([^}]+)\}"
QUOTED = r"""(?<!\w)(?:"([^"]{1,80})"|“([^”]{1,80})”|'([^']{1,80})')(?!\w)"""

_TRUTH_WORDS = {"true": "true", "yes": "true", "on": "true", "enabled": "true"}
_TRUTH_WORDS |= {"false": "false", "no": "false", "off": "false", "disabled": "false"}
_CODE_NUMBER = r"-?(?:0[xob][\da-fA-F_]+|\d[\d_]*+(?:\.\d*+)?(?:[eE][-+]?\d++)?)"
_CODE_LITERAL = (
    r"""[rbu]?(?:"(?P<double>(?:[^"\\]|\\.)*+)"|'(?P<single>(?:[^'\\]|\\.)*+)'|`(?P<raw>[^`$]*+)`)"""
    rf"|(?<![\w.])(?P<number>{_CODE_NUMBER})(?:[lLfFn]|[iuf]\d+|usize)?(?!\w)|\b(?P<truth>[Tt]rue|[Ff]alse)\b"
)
# Not the 8 of UTF-8, the 2 of HTTP/2, or a part of 1.2.3.
_PROSE_NUMBER = (
    r"(?<![A-Za-z\d_./#-])-?(?:\d{1,3}(?:,\d{3})++(?!\d)|0[xob][\da-fA-F]++|\d++(?:_\d++)*+)"
    r"(?:\.\d++)?+(?:e-?\d++)?+(?!\.\d)"
)
_LONGEST = 400  # characters of an expression that is still read as a value


class Unit(NamedTuple):
    measure: Literal["time", "size"]
    sizes: tuple[int, ...]  # in nanoseconds or bytes. A megabyte has two sizes.


_SECOND = 10**9
UNITS = {
    name: unit
    for names, unit in (
        ("ns nanos nanosecond nanoseconds", Unit("time", (1,))),
        ("µs micros microsecond microseconds", Unit("time", (10**3,))),
        ("ms msec millis millisecond milliseconds", Unit("time", (10**6,))),
        ("s sec secs second seconds", Unit("time", (_SECOND,))),
        ("m min mins minute minutes", Unit("time", (60 * _SECOND,))),
        ("h hr hour hours", Unit("time", (3600 * _SECOND,))),
        ("d day days", Unit("time", (86400 * _SECOND,))),
        ("week weeks", Unit("time", (604800 * _SECOND,))),
        ("b byte bytes", Unit("size", (1,))),
        ("k kb kib kilobyte kilobytes", Unit("size", (2**10, 10**3))),
        ("mb mib megabyte megabytes", Unit("size", (2**20, 10**6))),
        ("gb gib gigabyte gigabytes", Unit("size", (2**30, 10**9))),
    )
    for name in names.split()
}


class Value(NamedTuple):
    written: str
    kind: Kind
    literal: str  # the same for every spelling: `255` for `0xFF`, `true` for `True`, a string's content
    shape: str = ""  # the code around a number. With another shape, it may be in other units.
    unit: Unit | None = None
    items: tuple["Value", ...] = ()  # of a list


def value_of(code: str | None) -> Value | None:
    """The value of a literal, a list of them, `60 * 60`, or a call on one number: `from_secs(5)`."""
    code = (code or "").strip()
    if not code or len(code) > _LONGEST:
        return None
    if code in NOTHING:
        return Value(code, "nothing", "null")
    literals = list(re.finditer(_CODE_LITERAL, code))
    shape = "".join(re.sub(_CODE_LITERAL, "%", code.replace("%", "?")).split())
    if re.fullmatch(r"(?:vec!|&)?\[(?:%,?)*\]|(?:\[\]\w+)?\{(?:%,?)+\}|\((?:%,%?)*\)", shape):
        return _list(code, [_literal(one) for one in literals])
    values = [_literal(one) for one in literals]
    if shape == "%":
        return values[0]._replace(written=code)
    if not values or any(one.kind != "number" for one in values):
        return None
    numbers = [float(one.literal) for one in values]
    if shape.count("%<<%") == 1 and len(values) == 2 and 0 <= numbers[1] < 64:
        number, shape = numbers[0] * 2 ** numbers[1], shape.replace("%<<%", "%")
    else:
        number, shape = math.prod(numbers), re.sub(r"%(?:\*%)+", "%", shape)
    if shape.count("%") != 1:
        return None
    literal = values[0].literal if len(values) == 1 else _plain(number)
    return Value(code, "number", literal, shape.replace("%", ""), unit_in(shape))


def read(prose: str) -> Value | None:
    """The value that a piece of prose is, whole: "`30s`", "five", "off", "`a`, `b` and `c`"."""
    text = re.sub(r"^(\*{1,2})(.+)\1$", r"\2", prose.strip())
    marks = list(re.finditer(MARKED, text))
    if len(marks) > 1 and re.fullmatch(r"(?:[\s,]|and)*", re.sub(MARKED, "", text)):
        items = [read(mark[0]) for mark in marks]
        return _list(prose, [one for one in items if one]) if all(items) else None
    is_code = len(marks) == 1 and marks[0][0] == text
    text = "".join(marks[0].groups("")).strip() if is_code else re.sub(r"^“(.*)”$", r'"\1"', text)
    for span, number in numbers_in(text):
        if span[0] == 0 and (not text[span[1] :] or text[span[1] :].strip().lower() in UNITS):
            return number._replace(written=prose)
    if text.lower() in ("none", "null", "nil", "undefined"):
        return Value(prose, "nothing", "null")
    if text.lower() in ("true", "false") or (text.lower() in _TRUTH_WORDS and not is_code):
        return Value(prose, "truth", _TRUTH_WORDS[text.lower()])
    if (value := value_of(text)) and (not value.shape or value.unit):
        return value._replace(written=prose)
    return Value(prose, "string", text) if is_code else None


def agrees(said: Value, actual: Value) -> bool | None:
    """Whether what prose says is the code's value. None when they cannot be compared."""
    if said.kind != "list" and actual.kind == "list" and len(actual.items) == 1:
        return agrees(said, actual.items[0])
    if actual.kind == "string" and said.kind not in ("string", "list"):
        inner = read(actual.literal)
        if inner and inner.kind == said.kind:
            return agrees(said, inner)
    if said.kind == "string" and actual.kind == "truth" and said.literal.lower() in _TRUTH_WORDS:
        return _TRUTH_WORDS[said.literal.lower()] == actual.literal
    if said.kind != actual.kind:
        return None
    if said.kind == "list":
        return {one.literal for one in said.items} == {one.literal for one in actual.items}
    if said.kind == "number":
        is_computed = actual.shape and not actual.unit  # `4 * cores` is not 4
        return _scale(said, actual) is not None or (None if is_computed else False)
    return said.literal == actual.literal


def places(sentence: str, value: Value) -> list[Span]:
    """Where the sentence spells the value. A number's span leaves out its unit."""
    sentence = without_targets(sentence)
    if value.kind == "number":
        return [span for span, said in numbers_in(sentence) if _is_quote(sentence, span, said, value)]
    if value.kind == "truth":
        return [one.span() for one in re.finditer(rf"(?ai)\b{value.literal}\b", sentence)]
    if value.kind == "nothing":
        return sorted(span for word in NOTHING for span in occurrences(sentence, word))
    if value.kind == "list":
        found = [places(sentence, item) for item in value.items]
        return [(min(map(min, found))[0], max(map(max, found))[1])] if found and all(found) else []
    if not value.literal.strip():
        return [one.span() for one in re.finditer(r"""'\s*'|"\s*\"|\bempty\b""", sentence)]
    spans = occurrences(sentence, value.literal)
    if value.literal.lower() in COMMON_WORDS:
        return [span for span in spans if is_marked(sentence, span)]
    return spans


def respell(sentence: str, span: Span, old: Value, new: Value) -> str:
    """The new value, written as the sentence writes the old one at the span."""
    was = sentence[span[0] : span[1]]
    if new.kind == "string":
        return new.literal
    if new.kind == old.kind == "truth":
        return _in_case_of(was, new.literal)
    if new.kind != "number" or old.kind != "number" or was == old.written:
        return new.written  # as written, since the version 3.10 is not 3.1
    said = dict(numbers_in(sentence)).get(span, old)
    scale = _scale(said, old) or 1
    number = new.literal if scale == 1 else _plain(float(new.literal) / scale)
    if was.isalpha() and number.isdigit() and int(number) < len(NUMBER_WORDS):
        return _in_case_of(was, NUMBER_WORDS[int(number)])
    return f"{int(number):,}" if "," in was and number.isdigit() else number


def numbers_in(sentence: str) -> Iterator[tuple[Span, Value]]:
    """Each number in digits or in words, with the unit that follows it."""
    for found in re.finditer(rf"{_PROSE_NUMBER}|(?ai:\b(?:{'|'.join(NUMBER_WORDS)})\b)", sentence):
        word, unit = found[0].lower(), re.match(r"[`*]{0,2}[\s-]?([^\W\d_]+)", sentence[found.end() :][:20])
        literal = str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else plain_number(word)
        if literal:
            yield found.span(), Value(found[0], "number", literal, "", unit and UNITS.get(unit[1].lower()))


def unit_in(code: str) -> Unit | None:
    """The unit that code names: `timeout_ms`, `time.Second`. `min` is as likely to be a minimum."""
    words = (word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", code))
    units = {UNITS[word] for word in words if word in UNITS and len(word) > 1 and word != "min"}
    return units.pop() if len(units) == 1 else None


def plain_number(literal: str) -> str:
    """`5` for `5.0`, `255` for `0xFF`, and `1000` for `1_000` or `1,000`. Empty for what is no number."""
    digits = re.sub(r"_|,(?=\d{3}\b)", "", literal)
    if len(digits) > 100 or not re.fullmatch(_CODE_NUMBER, digits):
        return ""
    try:
        if re.match(r"-?0[xob]", digits):
            return str(int(digits, 0))
        return str(int(digits)) if digits.lstrip("-").isdigit() else _plain(float(digits))
    except ValueError:
        return ""


def bare(literal: str) -> str:
    """A literal without its quotes."""
    is_quoted = len(literal) > 2 and literal[0] == literal[-1] and literal[0] in "'\"`"
    return literal[1:-1] if is_quoted else literal


def occurrences(sentence: str, term: str) -> list[Span]:
    """Where the term stands whole: 5 is not in 50, 1.5, 5,000 or v5. A unit may follow a number."""
    found = []
    start = sentence.find(term) if term else -1
    while start >= 0:
        end = start + len(term)
        before, after = sentence[max(0, start - 2) : start][::-1], sentence[end : end + 2]
        has_unit = term[-1].isdigit() and after[:1].isalpha()
        if not _joins(term[0], before) and (has_unit or not _joins(term[-1], after)):
            found.append((start, end))
        start = sentence.find(term, end)
    return found


def is_marked(sentence: str, span: Span) -> bool:
    """Whether the span is set off as code or by quotes."""
    marks = re.finditer(f"{MARKED}|{QUOTED}", sentence)
    return any(mark.start() <= span[0] and span[1] <= mark.end() for mark in marks)


def without_targets(sentence: str) -> str:
    """With blanks for the targets of links, which a reader does not see."""
    return re.sub(r"(?<=\])\([^()\s]*\)", lambda target: " " * len(target[0]), sentence)


def _joins(edge: str, beyond: str) -> bool:
    """Whether what lies beyond a term's edge, nearest first, makes it part of something longer."""
    near = beyond[:1]
    if edge.isdigit() and near in (".", ",") and beyond[1:].isdigit():
        return True
    return near.isascii() and (near.isalnum() or near == "_")


def _literal(found: re.Match[str]) -> Value:
    if found["number"] and (number := plain_number(found["number"])):
        return Value(found[0], "number", number)
    if found["truth"]:
        return Value(found[0], "truth", found[0].lower())
    return Value(found[0], "string", found[found.lastgroup or 0])


def _list(written: str, items: list[Value]) -> Value:
    return Value(written, "list", ", ".join(one.literal for one in items), items=tuple(items))


def _scale(said: Value, actual: Value) -> float | None:
    """How many of the code's units make one of the prose's, if the two numbers can be one amount."""
    scales = [1.0]
    if said.unit and actual.unit:
        scales = [ours / theirs for ours in said.unit.sizes for theirs in actual.unit.sizes]
    elif said.unit:
        usual = (_SECOND, 10**6, 1) if said.unit.measure == "time" else (1, 2**10)
        scales += [ours / theirs for ours in said.unit.sizes for theirs in usual]
    elif actual.unit and actual.unit.measure == "time":
        scales += [theirs / actual.unit.sizes[0] for theirs in (_SECOND, 10**6)]
    ours, theirs = float(said.literal), float(actual.literal)
    return next((one for one in scales if math.isclose(ours * one, theirs, rel_tol=1e-14)), None)


def _is_quote(sentence: str, span: Span, said: Value, value: Value) -> bool:
    if said.written.lower() == "one" and not said.unit:
        return False  # it is more often a pronoun
    is_ordinal = sentence[span[1] : span[1] + 2] in ("st", "nd", "rd", "th")
    return not is_ordinal and _scale(said, value) is not None


def _plain(number: float) -> str:
    return str(int(number)) if number.is_integer() else repr(number)


def _in_case_of(model: str, word: str) -> str:
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word
