"""Where a sentence states a default, or the value of a name. What the value is, is for `values.read`."""

import re
from collections.abc import Iterator

from ..formats.patterns import lazy
from ..model import Span
from ..values import UNITS

_MARKED = r"""``[^`]++``|`[^`]++`|<(?:code|c|tt)>[^<]++</\w++>|\{@code [^{}]++\}|<see langword="\w+" ?/>"""
_QUOTED = r""""[^"\n]{0,200}"|'[^'\n]{0,200}'|“[^”\n]{0,200}”|\[[^][\n]{0,200}\](?![(\[])"""
_NUMBER = r"-?\d[\d_]*+(?:,\d{3})*+(?:\.\d++)?+"
_UNIT = rf"(?:\s?(?:{'|'.join(UNITS)})\b)"
_VALUE = (
    rf"(?:\s|\*\*)*+(?::\w++:)?(?P<value>(?:{_MARKED}|{_NUMBER}){_UNIT}?|{_QUOTED}"
    r"|(?:true|false|none|null|nil)\b)\**+"
)
# What else follows a value qualifies it: "5 on Windows", "`a` or `b`", "4 times the number of cores".
_END = (
    r"(?:\s(?!times|plus|minus|unless|as\b|is\b)[a-z]++(?<=s))?"
    r"(?=\s*+(?:\Z|[.;](?!\w)|[)\]|]|</|\*/|\(|[-–—] |,?\s(?:which|meaning|i\.e|so|and\s[a-z]{3})\b|,\sas\b)"
    r"|[ \t\\]*+\n\s*+(?-i:[A-Z@:*]))"
)
_LEAD = (
    r"(?<![\w`'\"/.-])(?:@default(?:value)?\s"
    r"|default(?:s|ing)?(?:\s++value)?\**+(?:\s++(?:is|to|are)\b(?::|\s++currently)?|\s*+[:=])"
    r"|(?:(?<=[(\[])|(?<=,\s))default(?=\s++(?:[`\d]|true|false))|default\s++value(?=\s)"
    r"|by default,?\s++(?:(?:it|this|this value)\s++)?is(?:\s++set\s++to)?)"
)
_DEFAULT = lazy(rf"{_LEAD}{_VALUE}{_END}", re.I)
_ANY_DEFAULT = lazy(_LEAD, re.I)
# "It is `5` by default", and "How many, `5` by default". Not "uses `x` by default".
_TRAILING = lazy(
    rf"(?:[,(.]|\b(?:it|this)(?:\sis"
    rf"|'s)(?:\sset\sto)?)\s*+{_VALUE}(?:\s[a-z]++(?<=s))?\s++by\s++default\s*+(?=[.)]|\Z)",
    re.I,
)
_MARKED_AS_DEFAULT = lazy(
    rf"(?:[.:]\s++|\A\s*+)(?:if|when)(?:\sset\sto)?{_VALUE}\s\((?:the\s)?default(?:\svalue)?\)", re.I
)
_IS = lazy(
    r"`*+\s*+(?:(?:(?:[a-z]++\s?)?,\s++which\s++)?(?:is|equals)(?:\s++(?:currently|set\s++to))*+|="
    r"|\((?:currently)?)"
    rf"{_VALUE}{_END}",
    re.I,
)
_CONDITION = lazy(
    r"(?i)\b(?:if|when|unless|otherwise|except|depend\w*|but|else|on (?:windows|linux|mac\w*|unix)"
    r"|for example|e\.g)\b"
)


def stated_default(text: str, start: int = 0, end: int | None = None) -> tuple[int, Span] | None:
    """Where a text starts to give a default, and the value. None if it gives several, or a condition."""
    end = len(text) if end is None else end
    if text.find("efault", start, end) < 0:
        return None
    leads = list(_ANY_DEFAULT.finditer(text, start, end))
    found = _DEFAULT.match(text, leads[0].start(), end) if len(leads) == 1 else None
    if not leads and (marked := _MARKED_AS_DEFAULT.search(text, start, end)):
        return marked.start(), marked.span("value")
    if not leads and text.count("by default", start, end) == 1:
        found = _TRAILING.search(text, start, end)
    if found is None:
        return None
    sentence = max(
        start, *(text.rfind(stop, start, found.start()) for stop in (". ", ".\n", "\n\n", "(", "|"))
    )
    rest = re.compile(r"[^.\n|)]*").match(text, found.end(), end)
    if _CONDITION.search(text, sentence, found.start()) or (rest and _CONDITION.search(rest[0])):
        return None
    return found.start(), found.span("value")


def stated_values(text: str, names: list[Span]) -> Iterator[tuple[Span, Span]]:
    """For "`MAX_RETRIES` is 5", the name and the value."""
    for name in names if names and not _CONDITION.search(text) else ():
        if found := _IS.match(text, name[1]):
            yield name, found.span("value")
