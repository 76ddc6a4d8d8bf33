"""What can open a line in each format."""

import re
from functools import cache

FENCE = r"```++(?=[^`\n]*+$)"
_BULLET = r"(?:[-+*•]|\d{1,9}[.)])"
_LINK_DEFINITION = r"\[[^\]\n^]++\]:[ \t]*+\S++(?:[ \t]++[\"'(].*+)?$"
_TAGS_ALONE = r"(?:</?(?:[a-z]++|[A-Z][a-z]\w++)(?:\s[^<>\n]*+|/?)>[ \t]*+)++$"
_COMMON = {
    "fence": FENCE,
    "rule": r"(?:[-=~^*_+#|:\"'`][ \t]*+){3,}+$|\.{4,}+$|==$|" + _TAGS_ALONE,
    "heading": r"#{1,6}[ \t]++",
    "item": rf"(?:{_BULLET}[ \t]++)++(?=\S)",
    "row": r"(?=\|)",
    "field": r"(?=<(?:p|li|h[1-6]|td|th|dt|dd|summary)[ >])",
}
_MARKDOWN = _COMMON | {
    "fence": FENCE + "|~~~++",
    "item": rf"(?:(?:{_BULLET}|\[\^[^\]\s]++\]:|:)[ \t]++)++(?:>[ \t]*+)*+(?=\S)",
    "skip": rf"{_LINK_DEFINITION}|[-+*]$",
    "callout": r"(?:\[![A-Za-z]++\]|(?:!!!|\?\?\?\+?|:::++|///++) ?[\w-]++(?![.\w])|===(?= \"))[ \t]*+",
    "directive": r"(?=:::|///++$)",
}
_RST = _COMMON | {
    "skip": _LINK_DEFINITION,
    "doctest": r"(?=>>>(?!\S))",
    "item": rf"(?:(?:{_BULLET}|#\.|\.\. \[[^\]\s]++\])[ \t]++)++(?=\S)",
    "admonition": r"\.\. (?:note|warning|tip|hint|important|caution|danger|attention|seealso)::[ \t]*+",
    "directive": r"(?=\.\. )",
    "field": _COMMON["field"] + r"|(?=:[\w*\\][^:`\n]{0,80}+:(?!\S)|@[a-z]\w++(?!\S))",
}
_SYNTAX = {
    "markdown": _MARKDOWN,
    "mdx": _MARKDOWN | {"directive": r"(?=:::|import .*[\"'];?$|export (?:const|default|function) )"},
    "rst": {kind: pattern for kind, pattern in _RST.items() if kind not in ("fence", "heading")},
    "asciidoc": _COMMON
    | {
        "fence": FENCE + r"|-{4,}+$|\.{4,}+$",
        "heading": r"(?:={1,6}|#{1,6})[ \t]++",
        "item": rf"(?:\*++|\.++|{_BULLET}|<\d++>)[ \t]++(?=\S)",
        "admonition": r"(?:NOTE|TIP|IMPORTANT|CAUTION|WARNING):[ \t]++",
        "skip": r"\[.*\]$|\+$|--$",
        "directive": r"(?=:!?[\w-]++!?:(?!\S)|[a-z]++::\S|\.[A-Z])",
    },
}


@cache
def line_pattern(name: str) -> re.Pattern[str]:
    """Matches a line: its quote markers, its indent, where its text starts, and its opener by name."""
    openers = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _SYNTAX.get(name, _RST).items())
    quotes = r"(?:[ \t]*+> ?)*+" if name in ("markdown", "mdx") else ""
    plain = "" if name in ("mdx", "asciidoc") else r"(?=[A-Za-z])|$|"
    return re.compile(rf"({quotes})([ \t]*+)[ \t\0]*+()(?:{plain}{openers}|).*+", re.MULTILINE)


@cache
def closing_fence(sign: str, length: int) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t>]*+{re.escape(sign)}{{{length},}}+[ \t]*+$", re.MULTILINE)
