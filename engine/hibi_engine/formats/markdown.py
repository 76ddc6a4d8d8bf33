"""Markdown: CommonMark and GFM, with the admonitions, labels and roles of the usual site generators."""

import re
from typing import ClassVar

from msgspec.structs import replace

from ..model import Span
from .block import SCRIPT, Block, Inline
from .format import Format, Scan, markup_lines
from .html import HtmlScanner
from .inline import (
    HTML_COMMENT,
    STRUCK,
    bracket_links,
    code_inline,
    code_spans,
    html_inlines,
    with_addresses,
    without_code,
)
from .lines import Line
from .patterns import lazy
from .scanner import BULLET, FENCE, LINK_DEFINITION, LONGEST_TERM, Scanner, language_in
from .tables import common_tables

_LIQUID_OPENER = r"\{%-?\s*+comment\s*+-?%\}"
_LIQUID_COMMENT = (
    rf"{_LIQUID_OPENER}(?:[^{{]|\{{(?!%-?\s*+(?:end)?comment\b))*+\{{%-?\s*+endcomment\s*+-?%\}}"
)
_LIQUID = lazy(_LIQUID_COMMENT)
_CLOSERS = {"<?": "?>", "<![CDATA[": "]]>"}
_CALLOUT_NAME = lazy(r"[\w-]++")
_FENCED_DIRECTIVE = lazy(r"\{([a-z][\w:-]*+)\}[ \t]*+(.*+)")
_COLON_DIRECTIVE = lazy(r"(:++|/++)[ \t]*+(?:\{([\w:-]++)\})?[ \t]*+(.*+)")
# The title of a link definition may wrap. People hide comments in it.
_LONG_TITLE = lazy(
    r"[^\]]++\]:(?:[ \t]*+\n)?[ \t]*+\S++(?:[ \t]*+\n)?[ \t]*+"
    r"(?:\((?:[^()\n]|\n(?![ \t]*+\n))*+\)|\"(?:[^\"\n]|\n(?![ \t]*+\n))*+\")[ \t]*+$",
    re.MULTILINE,
)
_ADDRESS_BELOW = lazy(r"\n[ \t]*+(?![-+*>]\s|```|~~~)(\S++)(?:[ \t]++[\"'(].*+)?[ \t]*+$", re.MULTILINE)
_ROLE = lazy(r"\{([a-z][\w:-]{0,40}+)\}\Z")
_ANCHOR = lazy(r"^\(([^\s()]++)\)=$|\{:? ?#([\w:.-]++)[^{}\n]*+\}", re.MULTILINE)
# A plain code span is safe as it is, and so is the underscore in a name. `://` and `www.` would make links.
_SIGNS = lazy(
    r"(?P<code>(?<!`)`[^`{}]++`(?!`))|[\\`*\[\]<>&~|{}$]|(?<![^\W_])_|_(?![^\W_])"
    r"|^[-+=#]|(?<=\d)[.)](?!\S)|:(?=//)|(?<=[wW]{3})\."
)
FOOTNOTE_MARK = (
    r"(?<![\s\\])\s?(?:\[\^\d++\]|(?P<label>\[\^(?!\w-\w\])[\w-]{1,40}+\]))(?![*+{])"
    r"|<sup>(?:\[{1,2}\d++\]{1,2}\(#[^()]*+\)|<a href=\"#[^<>]*+>\[?\d++\]?</a>)</sup>"
)
_TITLED = lazy(r"([^<]*+)<([^<>]++)>")


class MarkdownScanner(HtmlScanner):
    OPENERS: ClassVar[dict[str, str]] = {
        "script": r"<(?:script|style)(?=[\s>])(?!.*</(?:script|style)>)|<\?|<!\[CDATA\[",
        **Scanner.OPENERS,
        "fence": FENCE + "|~~~++",
        "item": rf"(?:(?:{BULLET}|\[\^[^\]\s]++\]:|:)[ \t]++)++(?:>[ \t]*+)*+(?=\S)",
        "comment": f"<!--|{_LIQUID_OPENER}",
        "definition": LINK_DEFINITION,
        "label": r"\[[^\]\n^]++\]:$",
        "empty_item": r"[-+*]$",
        "callout": r"(?:\[![A-Za-z]++\]|(?:!!!|\?\?\?\+?|:::++|///++) ?[\w-]++(?![.\w])|===(?= \"))[ \t]*+",
        "directive": r"(?=:::|///++$)",
    }
    QUOTES = r"(?:[ \t]*+> ?)*+"
    code_may_start = False  # just below a heading or a fence, as well as after a blank line

    def comment_end(self, line: Line) -> int | None:
        if self.is_indented_code(line):
            return None
        if self.text.startswith("{%", line.start):
            comment = _LIQUID.match(self.text, line.start)
            return comment.end() if comment else None
        return super().comment_end(line)

    def is_html(self, line: Line) -> bool:
        first = self.open.start if self.open else line.start
        return self.text[first] == "<" and not self.is_indented_code(line)

    def code_column(self, line: Line) -> int:
        """The indent at which a line is code."""
        while self.containers and line.indent < self.containers[-1]:
            self.containers.pop()
        return 4 + (self.containers[-1] if self.containers else 0)

    def is_indented_code(self, line: Line) -> bool:
        return (self.after_blank or self.code_may_start) and line.indent >= self.code_column(line)

    def begin(self, line: Line, above: Block | None) -> int:
        is_code = line.opener != "fence" and self.is_indented_code(line)
        self.code_may_start = line.opener in ("heading", "fence")
        if is_code:
            return self.indented_code(line, self.code_column(line))
        match line.opener:
            case "callout":
                self.callout(line)
            case "definition":
                super().begin(line, above)
                title = _LONG_TITLE.match(self.text, line.start)
                return title.end() if title else line.end
            case "label":
                return self.wrapped_definition(line)
            case "script":
                return self.script(line)
            case "directive":
                self.directive(line)
            case "empty_item":
                self.enter(
                    replace(line, marker="- "), self.add(Block("item", line.end, line.end, line.marker))
                )
            case _:
                return super().begin(line, above)
        return line.end

    def wrapped_definition(self, line: Line) -> int:
        """`[label]:` with its address on the next line. Without one, it is text."""
        address = _ADDRESS_BELOW.match(self.text, line.end)
        if not address:
            return self.paragraph(line)
        self.add(
            Block("link-definition", line.start, address.end(), line.marker[1:-2], address[1].strip("<>"))
        )
        title = _LONG_TITLE.match(self.text, line.start)
        return title.end() if title else address.end()

    def interrupts(self, block: Block, line: Line) -> bool:
        if line.opener == "label":
            return False
        return line.opener == "heading" or super().interrupts(block, line)

    def list_may_start(self, block: Block, line: Line) -> bool:
        return True

    def ends_without_opener(self, block: Block, line: Line) -> bool:
        return False

    def level_of(self, sign: str, has_overline: bool) -> int:
        return 1 if sign == "=" else 2

    def item(self, line: Line) -> int:
        last = self.outline.blocks[-1] if self.outline.blocks else None
        if line.marker[0] == ":" and last and last.kind == "paragraph":
            self.make_term(last)
        if line.marker[0] == ":":
            self.column += 1  # so that the definition lies inside its term
        return super().item(line)

    def callout(self, line: Line) -> None:
        """`[!NOTE]`, `!!! note` or `:::note`. After it comes a title, or text that a formatter pulled up."""
        sign, title = line.marker[0], self.text[line.rest : line.end].strip()
        name = _CALLOUT_NAME.search(line.marker)
        block = self.add(Block("directive", line.rest, line.rest, name[0].lower() if name else "tab"))
        if sign in "!?=":
            self.containers.append(line.indent + 4)
            self.outline.hold(block, line.indent + 1)
        elif sign in ":/":
            self.outline.hold(block, line.indent, sign)
        if not title:
            return
        short = (
            line.stop - line.start <= LONGEST_TERM and not self.text[line.end + 1 : line.end + 2].islower()
        )
        if sign != "[" and (short or title[0] == title[-1] == '"'):
            block.end, block.argument = line.stop, title.strip('"')
        else:
            self.open = self.add(Block("paragraph", line.rest, line.stop))

    def script(self, line: Line) -> int:
        """A script, a style sheet or an instruction to a processor lasts until its closer."""
        closer = self.text.find(_CLOSERS.get(line.marker, f"</{line.marker[1:]}>"), line.start)
        return self.run_lines(line, len(self.text) if closer < 0 else self.line_at(closer).end)

    def run_lines(self, line: Line, end: int) -> int:
        for block in markup_lines(self.text, line.start, end):
            block.name = SCRIPT
            self.add(block)
        return end

    def rule(self, line: Line, above: Block | None) -> None:
        if line.marker.startswith(":::"):
            self.outline.close(":")
        super().rule(line, above)

    def directive(self, line: Line) -> None:
        """`:::{note}`, `::: package.module`, or the `///` that ends a callout."""
        parts = _COLON_DIRECTIVE.match(self.text, line.start, line.end)
        assert parts
        if parts[1][0] == "/":
            self.outline.close("/")
        block = self.add(
            Block("directive", line.start, line.stop, parts[2] or parts[1][:3], parts[3].strip())
        )
        self.containers.append(line.indent + 4)
        if parts[2]:
            self.outline.hold(block, line.indent, ":")
        else:
            self.outline.hold(block, line.indent + 1)

    def fenced_code(self, line: Line) -> int:
        end = super().fenced_code(line)
        block = self.outline.blocks[-1]
        if directive := _FENCED_DIRECTIVE.fullmatch(block.argument):
            block.name = directive[1]
            if "code" in block.name:
                block.language = language_in(directive[2])
        return end

    def fence_end(self, line: Line) -> Span:
        """A fence also ends with the quote or the item that holds it."""
        inside = self.containers[-1] if self.containers else 0
        if not inside and not line.quotes and line.indent < 4:
            closer = rf"\n{self.closer_indent()}{line.marker[0]}{{{len(line.marker)},}}+[ \t]*+$"
            closing = re.compile(closer, re.MULTILINE).search(self.text, line.end)
            return closing.span() if closing else (len(self.text), len(self.text))
        margin = re.compile(rf"((?:[ \t]*+> ?){{{line.quotes}}})([ \t]*+)(.*+)")
        end = line.end
        while end < len(self.text) and (inner := margin.match(self.text, end + 1)):
            indent = len(inner[2].expandtabs(4)) + max(0, inner[1].expandtabs(4).find(">"))
            text = inner[3].rstrip()
            if text and indent < inside:
                break
            is_fence = text.startswith(line.marker) and not text.strip(line.marker[0])
            if is_fence and self.may_close(indent, max(inside + 3, line.indent)):
                return end, inner.end()
            end = inner.end()
        return end, end

    def closer_indent(self) -> str:
        return " {0,3}+"

    def may_close(self, indent: int, deepest: int) -> bool:
        return indent <= deepest

    def continues_code(self, first: Line, line: Line, column: int) -> bool:
        if line.quotes > first.quotes:  # the sign is part of the code
            return self.text[line.begin : line.start].expandtabs(4).startswith(" " * column)
        return line.quotes == first.quotes and line.indent >= column


def inlines(text: str) -> list[Inline]:
    masked = without_code(text)
    found = [_role(text, code_inline(text, *span)) for span in code_spans(text)]
    found += bracket_links(text, masked)
    found += html_inlines(text, masked)
    for anchor in _ANCHOR.finditer(masked):
        group = anchor.lastindex or 0
        found.append(Inline("anchor", *anchor.span(), "", anchor[group], anchor.start(group)))
    return with_addresses(masked, found)


def _role(text: str, code: Inline) -> Inline:
    """MyST's {func}`name`, or else the code span as it is."""
    role = _ROLE.search(text, max(0, code.start - 43), code.start) if text[code.start - 1] == "}" else None
    return as_role(code, role[1], role.start()) if role else code


def as_role(code: Inline, name: str, start: int) -> Inline:
    """A role, whose content is its target or `title <target>`."""
    titled = _TITLED.fullmatch(code.text)
    if titled and (titled[1][-1:] in ("", " ") or name in ("ref", "doc")):
        at = code.end - 2 - len(titled[2])
        return Inline("role", start, code.end, titled[1].rstrip() or titled[2], titled[2], at, name)
    return Inline("role", start, code.end, code.text, code.text, code.at, name)


def _warning(headline: str, items: list[str]) -> list[str]:
    return ["", "> [!WARNING]", f"> {headline}", ">", *(f"> - {item}" for item in items), ""]


def _escape(text: str) -> str:
    return _SIGNS.sub(lambda sign: sign["code"] or f"\\{sign[0]}", text)


def _scan(text: str, start: int) -> Scan:
    scanner = MarkdownScanner(text)
    return Scan(text, scanner.scan(start), scanner.comments)


MARKDOWN = Format(
    "markdown",
    "md markdown mdown mkd mdc",
    _scan,
    inlines,
    common_tables,
    _warning,
    _escape,
    filler=FOOTNOTE_MARK,
    aside=rf"(?P<comment>{HTML_COMMENT}|{_LIQUID_COMMENT})|{STRUCK}",
    margin=r"(?:[ \t]*+>(?!>>))++",
    underscores_embolden=True,
    bullets_interrupt=True,
)
