"""What a document holds but does not say: comments, struck words and banners.

Hidden characters become NUL, which no text holds, so that every offset stays as it was.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ..model import Span
from .formats import Format
from .inline import STRUCK

_FENCED = r"(?<![^\s>])(?P<fence>```++|~~~++)[^`\n]*+(?:\n(?![ \t>]*+(?P=fence))[^\n]*+)*+(?:\n[^\n]*+)?"
_LISTING = r"^(?P<fence>-{4,}+|\.{4,}+)$(?:\n(?!(?P=fence)$)[^\n]*+)*+(?:\n[^\n]*+)?"
_CODE_SPAN = r"`++[^`\n]*+`*+"
_HTML_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
_RST_COMMENT = (
    r"^(?P<indent>[ \t]*+)\.\.(?:[ \t]++(?![\w:.+-]+::|[\[|])[^\n]++|[ \t]*+$(?!\n[ \t]*+\n))"
    r"(?:(?:\n[ \t]*+(?=\n))*+\n(?P=indent)[ \t][^\n]*+)*+"
)
_MDX_COMMENT = r"\{/\*(?s:.*?)(?:\*/\}|\Z)"
_ASCIIDOC_COMMENT = r"^/{4,}+$(?s:.*?)(?:^/{4,}+$|\Z)|^//[^\n]*+"

# For each format: what hints at hidden text, then the code in which it means nothing, then its comments.
_SYNTAX = {
    "markdown": ((), _FENCED, ""),
    "mdx": (("{/*",), _FENCED, _MDX_COMMENT),
    "rst": (("..",), "", _RST_COMMENT),
    "asciidoc": (("//", "line-through"), _LISTING, _ASCIIDOC_COMMENT),
}


def hidden_spans(content: str, form: Format) -> Iterator[Span]:
    hints, code, comment = _SYNTAX.get(form.name, ((), "", ""))
    html = any(hint in content for hint in ("<!--", "~~", "</del>", "</s>", "</strike>", "line-through"))
    if not html and not any(hint in content for hint in hints):
        return
    for match in _pattern(code, comment, html).finditer(content):
        start, found = match.start(), match["hidden"]
        unclosed = found and found.startswith("<!--") and not found.endswith("-->")
        if found and not (unclosed and content[start - 1 : start].strip("\n")):
            yield match.span()


def bare_inline_ids(content: str) -> Iterator[Span]:
    """In a comment or in plain text, nothing else sets an inline id apart from the sentence beside it."""
    if "hibi:claim" in content:
        yield from (
            match.span() for match in re.finditer(r"hibi:claim[ \t]++id=(?:[\w.-]*\w|\"[\w.-]++\")", content)
        )


def blank(content: str, spans: Iterable[Span]) -> str:
    parts, position = [], 0
    for start, end in spans:
        start = max(start, position)
        parts += [content[position:start], "\0" * (end - start)]
        position = end
    return "".join(parts) + content[position:]


@cache
def _pattern(code: str, comment: str, html: bool) -> re.Pattern[str]:
    shown = [code, html and _CODE_SPAN]
    hidden = "|".join(part for part in (comment, html and _HTML_COMMENT, html and STRUCK) if part)
    either = "|".join(part for part in (*shown, f"(?P<hidden>{hidden})") if part)
    return re.compile(rf"(?:^|(?=[`~<{{\[]))(?:{either})", re.MULTILINE)
