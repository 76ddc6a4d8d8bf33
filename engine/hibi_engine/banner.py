"""The warning at the top of a stale document. It works on a file's exact characters, BOM and CRLF included."""

import re
from collections.abc import Iterator

from .model import Span
from .prose.formats import Format, format_of, is_document

HEADLINE = "This document may be out of date. Run hibi check for details."
_AGENT_FILES = ("agents.md", "claude.md")

_EOL = r"(?:\r\n|\r|\n)"
_LINE = rf"[^\r\n]*+(?:{_EOL}|\Z)"
_MARKER = re.compile(r"HIBI:(BEGIN|END) v1 (\S++)(?: sha=\w++)?(?: (?:-->|\*/\}?))?[ \t]*+(?![^\r\n])")
_OPENER = re.compile(r"(?<![^\r\n\ufeff])(<!--(?:\r\n|\r|\n))?(?:[^\w\s]{1,4} )?\Z")
_FRONT_MATTER = rf"(---|\+\+\+)[ \t]*+{_EOL}(?:[^\r\n]*+{_EOL})*?(?:\1|\.\.\.)[ \t]*+(?:{_EOL}|\Z)"
# What has to stay first in a file for other tools to understand it.
_HEADS = {
    "rst": rf"(?::[\w -]++:{_LINE}(?:[ \t]{_LINE})*+)++{_EOL}?",
    "asciidoc": rf"(?://{_LINE}|:[\w!-]++:{_LINE})*+= (?:(?=[^\r\n]){_LINE})++{_EOL}?",
    "page": rf"(?:<\?xml{_LINE})?(?i:<!doctype[^>]*+>{_LINE})?",
    "source": rf"(?:<\?php{_LINE}|@charset{_LINE}"
    rf"|#(?=[^\r\n]{{0,80}}(?:coding[:=]|syntax=|escape=|frozen_string)){_LINE})*+",
}


def with_banner(path: str, content: str, nonce: str, notices: list[str]) -> str:
    """`content` under one banner that lists the notices, or under none when there are none.

    A file with no known place for a remark, such as JSON, gets no banner.
    """
    content, form = without_banner(path, content, nonce), format_of(path)
    if not notices or (form.name == "text" and not is_document(path)):
        return content
    first_eol = re.search(_EOL, content)
    eol = first_eol[0] if first_eol else "\n"
    banner = eol.join(_lines(path, form, nonce, [_one_line(notice) for notice in notices]))
    front_matter = "" if form.name == "source" else f"(?:{_FRONT_MATTER})?"
    match = re.match(rf"\ufeff?(?:#!(?!\[){_LINE})?{front_matter}(?:{_HEADS.get(form.name, '')})?", content)
    head = match[0] if match else ""
    if head.lstrip("\ufeff") and not head.endswith(("\n", "\r")):
        return head + eol + banner
    return head + banner + eol + eol + content[len(head) :]


def without_banner(path: str, content: str, nonce: str) -> str:
    """`content` as it was before it got a banner with this nonce."""
    kept, position = [], 0
    for start, end in spans(content, nonce):
        kept.append(content[position:start])
        position = end
    return "".join(kept) + content[position:]


def spans(content: str, nonce: str | None = None) -> Iterator[Span]:
    """Where the banners are, each with the line ends that came with it. Those of any nonce by default."""
    if "HIBI:END" not in content:
        return
    begin: tuple[re.Match[str], re.Match[str]] | None = None
    for marker in _MARKER.finditer(content):
        opener = _OPENER.search(content, max(0, marker.start() - 12), marker.start())
        if not opener or nonce not in (None, marker[2]):
            continue
        if marker[1] == "BEGIN":
            begin = opener, marker
        elif begin and begin[1][2] == marker[2]:
            yield _extent(content, *begin, marker.end())
            begin = None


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


def _lines(path: str, form: Format, nonce: str, notices: list[str]) -> list[str]:
    begin, end = f"HIBI:BEGIN v1 {nonce}", f"HIBI:END v1 {nonce}"
    if form.name in ("markdown", "mdx"):
        comment = "{{/* {} */}}" if form.name == "mdx" else "<!-- {} -->"
        escaped = [re.sub(r"[\\`*_\[\]<>&~|{}$]|^[-+=#]|(?<=\d)[.)](?!\S)", r"\\\g<0>", n) for n in notices]
        body = ["> [!WARNING]", f"> {HEADLINE}", ">", *(f"> - {notice}" for notice in escaped)]
        if path.rpartition("/")[2].lower() in _AGENT_FILES:
            return [comment.format(begin), f"{HEADLINE} {'; '.join(escaped)}", comment.format(end)]
        return [comment.format(begin), "", *body, "", comment.format(end)]
    if form.name == "rst":
        escaped = [re.sub(r"[\\`*_|]|^\W|:(?=:)|[.)](?= )", r"\\\g<0>", notice) for notice in notices]
        body = [".. warning::", "", f"   {HEADLINE}", "", *(f"   - {notice}" for notice in escaped)]
        return [f".. {begin}", "", *body, "", f".. {end}"]
    if form.name == "asciidoc":
        escaped = [re.sub(r"\]|(?<=:):|(?<=;);", _defuse_asciidoc, notice) for notice in notices]
        body = ["[WARNING]", "====", HEADLINE, "", *(f"* pass:c[{notice} ]" for notice in escaped), "===="]
        return [f"// {begin}", *body, f"// {end}"]
    lines = [begin, f"WARNING: {HEADLINE}", *(f"- {notice}" for notice in notices), end]
    if form.name == "text":
        return lines
    # Each of these would end the comment, or carry it on to the next line, in some language.
    breakout = r"(?<=\*)/|(?<=-)-|(?<=\?)>|(?<=\\)(?:u|$)|(?<=\?\?)/"
    lines[2:-1] = [re.sub(breakout, lambda match: f" {match[0] or '.'}", line) for line in lines[2:-1]]
    opener, closer = (form.comment, "") if form.comment or not form.block else form.block
    return [f"{opener} {line} {closer}".rstrip() for line in lines]


def _defuse_asciidoc(sign: re.Match[str]) -> str:
    return r" \]" if sign[0] == "]" else f" {sign[0]}"


def _one_line(notice: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in notice)
    return " ".join(printable.split()).replace("HIBI:", "HIBI ")
