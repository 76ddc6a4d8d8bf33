"""Where hibi's own banners lie in a text."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ..model import Span
from .formats import Format, format_of
from .patterns import lazy

EOL = r"(?:\r\n|\r|\n)"
_LINE = rf"[^\r\n]*+(?:{EOL}|\Z)"
_FRONT_MATTER = rf"(---|\+\+\+)[ \t]*+{EOL}(?:[^\r\n]*+{EOL})*?(?:\1|\.\.\.)[ \t]*+(?:{EOL}|\Z)"
# What has to stay first in a file for other tools to understand it.
_HEADS = {
    "rst": rf"(?::[\w -]++:{_LINE}(?:[ \t]{_LINE})*+)++{EOL}?",
    "asciidoc": rf"(?://{_LINE}|:[\w!-]++:{_LINE})*+= (?:(?=[^\r\n]){_LINE})++{EOL}?",
    "page": rf"(?:<\?xml{_LINE})?(?i:<!doctype[^>]*+>{_LINE})?",
    "source": rf"(?:<\?php{_LINE}|@charset{_LINE}"
    rf"|#(?=[^\r\n]{{0,80}}(?:coding[:=]|syntax=|escape=|frozen_string)){_LINE})*+",
}
_MARKER = lazy(r"HIBI:(BEGIN|END) v1 (\S++)(?: sha=\w++)?(?: (?:-->|\*/\}?))?[ \t]*+(?![^\r\n])")
_OPENER = lazy(r"(?<![^\r\n\ufeff])(<!--(?:\r\n|\r|\n))?(?:[^\w\s\ufeff]{1,4} )?\Z")
_MARKDOWN_FENCE = lazy(r"(?<![^\r\n\ufeff]) {0,3}+(```++|~~~++)([^`\r\n]*+)(?!`)")
_ASCIIDOC_FENCE = lazy(r"(?<![^\r\n\ufeff])(-{4,}+|\.{4,}+)([ \t]*+)(?![^\r\n])")
_FENCES = {"markdown": _MARKDOWN_FENCE, "mdx": _MARKDOWN_FENCE, "asciidoc": _ASCIIDOC_FENCE}


def head_of(content: str, form: Format) -> str:
    """What a banner goes after."""
    front_matter = "" if form.name == "source" else f"(?:{_FRONT_MATTER})?"
    match = re.match(rf"\ufeff?(?:#!(?!\[){_LINE})?{front_matter}(?:{_HEADS.get(form.name, '')})?", content)
    return match[0] if match else ""


def spans(content: str, nonce: str | None = None, path: str = "") -> Iterator[Span]:
    """Where the banners are, each with the line ends that came with it. Those of any nonce by default.

    `path` tells the format, and so which banners are only examples in a block of code.
    """
    if "HIBI:END" not in content:
        return
    begin: tuple[re.Match[str], re.Match[str]] | None = None
    examples = _fenced(content, format_of(path))
    for marker in _MARKER.finditer(content):
        opener = _OPENER.search(content, max(0, marker.start() - 12), marker.start())
        if not opener or nonce not in (None, marker[2]) or bisect_right(examples, marker.start()) % 2:
            continue
        if marker[1] == "BEGIN":
            begin = opener, marker
        elif begin and begin[1][2] == marker[2]:
            yield _extent(content, *begin, marker.end())
            begin = None


def _fenced(content: str, form: Format) -> list[int]:
    """The start and end of each closed block of code, in turn."""
    edges: list[int] = []
    fence = ""
    if form.name in _FENCES:
        for line in _FENCES[form.name].finditer(content, len(head_of(content, form))):
            if not fence or (line[1].startswith(fence) and not line[2].strip()):
                fence = "" if fence else line[1]
                edges.append(line.start())
    return edges[:-1] if fence else edges


def _extent(content: str, opener: re.Match[str], begin: re.Match[str], end: int) -> Span:
    start = opener.start()
    eol = "\r\n" if content.startswith("\r\n", begin.end()) else content[begin.end()]
    if opener[1] and content.startswith(eol + "-->", end):
        end += len(eol + "-->")
    elif opener[1]:
        start += len(opener[1])
    if end == len(content) and content.endswith(eol, 0, start):
        return start - len(eol), end
    for _ in range(2):
        end += len(eol) * content.startswith(eol, end)
    return start, end
