"""Plain text and web pages. Their writers borrow from Markdown, reStructuredText and HTML alike."""

import re
from typing import ClassVar

from . import rst
from .block import Block, Inline
from .format import LINE, Format, Scan
from .html import HtmlScanner
from .inline import (
    HTML_COMMENT,
    STRUCK,
    bracket_links,
    code_spans,
    html_inlines,
    overwrite,
    with_addresses,
    without_code,
)
from .lines import Line
from .patterns import lazy
from .rst import RstScanner
from .rst_tables import tables
from .scanner import Scanner

_PRE = lazy(r"<pre(?: [^<>\n]*+)?>[ \t]*+(?:(\{@code)|<code(?: [^<>\n]*+)?>)?[ \t]*+$")
_JAVADOC = lazy(r"\{@(code|literal|link|linkplain|value)\s++((?:[^{}]|\{[^{}]*+\})*+)\}")
_JAVADOC_TARGET = lazy(r"[^\s(|]*+(?:\([^()]*+\))?")
_XML_REFERENCE = lazy(r"<(see|seealso|paramref|typeparamref) (?:cref|name)=\"([^\"<>]++)\" ?/?>")
_CODE_TAG = lazy(r"<(code|tt|c)>([^<>]++)</\1>")


class LooseScanner(RstScanner):
    """reStructuredText without its comments, and with fences, `#` headings and `<pre>`."""

    OPENERS: ClassVar[dict[str, str]] = Scanner.OPENERS | {
        name: pattern for name, pattern in RstScanner.OPENERS.items() if name != "comment"
    }

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.last_pre = text.rfind("</pre>")

    def take(self, line: Line) -> int:
        """Javadoc often puts `<pre>` at the end of a sentence."""
        pre = _PRE.search(self.text, line.begin, line.end) if line.end <= self.last_pre else None
        if not pre:
            return super().take(line)
        lead = self.line_at(line.begin, pre.start())
        if lead.start < lead.end and (taken := super().take(lead)) > lead.end:
            return taken
        closer = self.text.index("</pre>", pre.end())
        body = self.text[pre.end() : closer].rstrip().removesuffix("}" if pre[1] else "</code>")
        self.code(pre.end(), pre.end() + len(body))
        self.open = None
        return closer + len("</pre>") - 1

    def interrupts(self, block: Block, line: Line) -> bool:
        return Scanner.interrupts(self, block, line)

    def may_be_term(self, block: Block) -> bool:
        return Scanner.may_be_term(self, block)

    def row(self, line: Line) -> None:
        Scanner.row(self, line)


class _PlainScanner(HtmlScanner, LooseScanner):
    OPENERS: ClassVar[dict[str, str]] = LooseScanner.OPENERS | {"comment": "<!--"}


def inlines(text: str) -> list[Inline]:
    found = [rst.interpreted(text, *span) for span in code_spans(text)]
    masked = without_code(text)
    for tag in _JAVADOC.finditer(masked):
        body = text[tag.start(2) : tag.end(2)].rstrip()
        target = _JAVADOC_TARGET.match(body)
        if tag[1] in ("code", "literal") or not target:
            found.append(Inline("code", *tag.span(), " ".join(body.split()), at=tag.start(2)))
        else:
            shown = body[target.end() :].strip("| \t\n") or target[0]
            found.append(Inline("role", *tag.span(), shown, target[0], tag.start(2), tag[1]))
    for tag in _CODE_TAG.finditer(masked):
        found.append(Inline("code", *tag.span(), text[tag.start(2) : tag.end(2)], at=tag.start(2)))
    for tag in _XML_REFERENCE.finditer(masked):
        found.append(Inline("role", *tag.span(), tag[2], tag[2], tag.start(2), tag[1]))
    masked = overwrite(masked, sorted((inline.start, inline.end) for inline in found), "\x1a")
    return with_addresses(masked, [*found, *bracket_links(text, masked), *html_inlines(text, masked)])


def warning(headline: str, items: list[str]) -> list[str]:
    return [f"WARNING: {headline}", *(f"- {item}" for item in items)]


def escape_comment(text: str) -> str:
    """Break up what would end a comment, or carry it on to the next line, in some language."""
    breakout = r"(?<=\*)/|(?<=-)-|(?<=\?)>|(?<=\\)(?:u|$)|(?<=\?\?)/"
    return re.sub(breakout, lambda sign: f" {sign[0] or '.'}", text)


def _scan(text: str, start: int) -> Scan:
    scanner = _PlainScanner(text)
    return Scan(text, scanner.scan(start), scanner.comments)


TEXT = Format(
    "text",
    "txt text",
    _scan,
    inlines,
    tables,
    warning,
    str,
    banner_in_comments=False,
    aside=rf"(?P<comment>{HTML_COMMENT})|{STRUCK}",
    bare_ids=True,
)
PAGE = TEXT._replace(
    name="page",
    suffixes="html htm xhtml xml svg vue svelte",
    head=rf"(?:<\?xml{LINE})?(?i:<!doctype[^>]*+>{LINE})?",
    escape=escape_comment,
    banner_in_comments=True,
    is_document=False,
    bare_ids=False,
)
