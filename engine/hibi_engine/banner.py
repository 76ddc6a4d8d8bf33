"""The warning at the top of a stale document. It works on a file's exact text, BOM and CRLF included."""

import re

from .prose.banners import EOL, head_of, spans
from .prose.formats import Format, format_of, is_document, suffix

__all__ = ["spans", "with_banner", "without_banner"]

HEADLINE = "This document may be out of date. Run hibi check for details."
_AGENT_FILES = ("agents.md", "claude.md")

# A plain code span is safe as it is, and so is the underscore in a name. `://` and `www.` would make links.
_MARKDOWN_SIGNS = (
    r"(?P<code>(?<!`)`[^`{}]++`(?!`))|[\\`*\[\]<>&~|{}$]|(?<![^\W_])_|_(?![^\W_])"
    r"|^[-+=#]|(?<=\d)[.)](?!\S)|:(?=//)|(?<=[wW]{3})\."
)


def with_banner(path: str, content: str, nonce: str, notices: list[str]) -> str:
    """`content` under one banner that lists the notices, or under none when there are none.

    A file with no known place for a remark, such as JSON, gets no banner.
    """
    content, form = without_banner(path, content, nonce), format_of(path)
    if not notices or (form.name == "text" and not is_document(path)):
        return content
    if suffix(path) == "php" and not content.lstrip("\ufeff").startswith(("<?php", "#!")):
        return content  # a template, which would print the comment
    first_eol = re.search(EOL, content)
    eol = first_eol[0] if first_eol else "\n"
    banner = eol.join(_lines(path, form, nonce, [_one_line(notice) for notice in notices]))
    head = head_of(content, form)
    if head.lstrip("\ufeff") and not head.endswith(("\n", "\r")):
        return head + eol + banner
    return head + banner + eol + eol + content[len(head) :]


def without_banner(path: str, content: str, nonce: str) -> str:
    """`content` as it was before it got a banner with this nonce."""
    kept, position = [], 0
    for start, end in spans(content, nonce, path):
        kept.append(content[position:start])
        position = end
    return "".join(kept) + content[position:]


def _lines(path: str, form: Format, nonce: str, notices: list[str]) -> list[str]:
    begin, end = f"HIBI:BEGIN v1 {nonce}", f"HIBI:END v1 {nonce}"
    if form.name in ("markdown", "mdx"):
        comment = "{{/* {} */}}" if form.name == "mdx" else "<!-- {} -->"
        escaped = [re.sub(_MARKDOWN_SIGNS, _defuse_markdown, notice) for notice in notices]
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


def _defuse_markdown(sign: re.Match[str]) -> str:
    return sign["code"] or f"\\{sign[0]}"


def _defuse_asciidoc(sign: re.Match[str]) -> str:
    return r" \]" if sign[0] == "]" else f" {sign[0]}"


def _one_line(notice: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in notice)
    return " ".join(printable.split()).replace("HIBI:", "HIBI ")
