"""AsciiDoc, as Asciidoctor reads it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar

from msgspec.structs import replace

from ..model import Span
from .block import Block, Cell, Inline, Row, Table
from .format import EOL, LINE, Format, Scan
from .inline import code_inline, code_spans, with_addresses, without_code
from .lines import Line
from .patterns import lazy
from .scanner import BULLET, FENCE, Scanner
from .tables import barred_table, cell, table

_MOST_SWITCHES = 8
_BLANK_LINE = lazy(r"\n[ \t]*+\n")
_ENTRY = lazy(r":(!?[\w-]++!?):(.*+)")
_MACRO = lazy(r"([a-z]++)::([^\[\n]*+)(?:\[(.*)\])?")
_ATTRIBUTE = lazy(r"\s*+(?:([\w-]++)=)?(?:\"([^\"]*+)\"|([^,]*+)),?")
_ID = lazy(r"\[\[([^\],]++)|\[\w*+#([\w:-]++)|\[id=\"?([\w:.-]++)")
_TERM = lazy(r"(\S.{0,200}?)(?::{2,4}|;;)(?!\S)")
_CELL = lazy(r"(?:(?<!\S)[\d.+*<^>]*+[adehlms]?)?(?<!\\)\|")
_INLINE = lazy(
    r"(?<![\w:])(?P<macro>link:|xref:|image:|anchor:|(?=https?://))(?P<target>[^\s\[\]:][^\s\[\]]{0,500}+)"
    r"\[(?P<text>[^\[\]]*+)\]"
    r"|<<(?P<id>[^<>,]++)(?:,(?P<title>[^<>]*+))?>>"
    r"|\[\[(?P<anchor>[\w:.-]++)(?:,[^\[\]]*+)?\]\]"
)


class AsciidocScanner(Scanner):
    OPENERS: ClassVar[dict[str, str]] = Scanner.OPENERS | {
        "fence": FENCE + r"|-{4,}+(?=[ \t]*+$)|\.{4,}+(?=[ \t]*+$)",
        "heading": r"(?:={1,6}|#{1,6})[ \t]++",
        "item": rf"(?:\*++|\.++|{BULLET}|<\d++>)[ \t]++(?=\S)",
        "comment": r"^(?:/{4,}+(?=[ \t]*+$)|//(?!/))",
        "admonition": r"(?:NOTE|TIP|IMPORTANT|CAUTION|WARNING):[ \t]++",
        "attributes": r"\[.*\]$",
        "joint": r"\+$|--$",
        "directive": r"(?=:!?[\w-]++!?:(?!\S)|[a-z]++::\S|\.[^\s.])",
    }
    PLAIN = "$"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.attributes: dict[str, str] = {}  # for the next block; those without a name are "1", "2", ...
        self.markers: list[str] = []  # of the open lists. They nest by marker, not by indent.
        self.attached = False  # after `+`, the next block belongs to the item
        self.grid: dict[str, str] | None = None  # the attributes of the open table
        self.source_language = ""
        self.switches: list[str] = []  # the open conditionals

    def blank(self) -> None:
        if self.grid is None:
            super().blank()
        else:
            self.open, self.in_table, self.after_blank = None, False, True

    def comment_end(self, line: Line) -> int | None:
        return line.end if line.marker == "//" else self.fence_end(line)[1]

    def fence_end(self, line: Line) -> Span:
        """Only the very same delimiter closes a block."""
        closing = re.compile(rf"\n{re.escape(line.marker)}[ \t]*+$", re.MULTILINE).search(self.text, line.end)
        return closing.span() if closing else super().fence_end(line)

    def take(self, line: Line) -> int:
        if line.opener == "fence" and line.indent and line.marker[0] != "`":
            line = replace(line, opener="")
        return super().take(line)

    def add(self, block: Block) -> Block:
        block.switches = tuple(self.switches[:_MOST_SWITCHES])
        if block.kind == "item":
            marker = re.sub(r"\d++", "1", block.name)
            if marker in self.markers:
                del self.markers[self.markers.index(marker) :]
            self.column = 2 * len(self.markers)
            self.markers.append(marker)
        elif not self.attached:
            self.markers.clear()
        if block.kind == "code":
            block.options = self.attributes
            if self.attributes.get("1") in ("source", ""):
                block.language = (self.attributes.get("2") or self.source_language).lower()
        is_definition = self.column > 0 and not self.after_blank and not self.markers
        self.outline.add(
            block, self.column if block.kind == "item" or is_definition else 2 * len(self.markers)
        )
        if block.kind == "row" and block.parent and self.grid is not None:
            block.parent.options = self.grid
        if block.kind not in ("label", "markup"):
            self.attributes, self.attached = {}, False
        return block

    def begin(self, line: Line, above: Block | None) -> int:
        style = self.attributes.get("1")
        if style == "comment" and line.opener != "attributes":
            return self.styled_comment(line)
        match line.opener:
            case "attributes":
                self.attribute_list(line)
            case "joint":
                self.attached = self.attached or line.marker == "+"
            case "directive":
                self.directive(line)
            case "admonition":
                self.add(Block("directive", line.start, line.start, line.marker.strip(": \t").lower()))
                self.column += len(line.marker)
                self.containers.append(self.column)
                return self.paragraph(replace(line, start=line.rest))
            case "" if self.grid is None and (
                style in ("source", "listing", "literal") or (line.indent and self.after_blank)
            ):
                return self.indented_code(line, 0, through_blanks=False)
            case "" if self.grid is None and (term := _TERM.match(self.text, line.start, line.end)):
                return self.paragraph(line, "term", term[1])
            case _:
                return super().begin(line, above)
        return line.end

    def styled_comment(self, line: Line) -> int:
        """`[comment]` hides the open block or the paragraph below it."""
        if line.marker == "--":
            end = self.fence_end(line)[1]
        else:
            blank = _BLANK_LINE.search(self.text, line.start)
            end = blank.start() if blank else len(self.text)
        self.comments.append((line.start, end))
        self.attributes = {}
        return end

    def attribute_list(self, line: Line) -> None:
        if label := _ID.match(line.marker):
            self.add(Block("label", line.start, line.stop, label[label.lastindex or 0]))
        if not line.marker.startswith("[["):
            self.attributes |= _attributes(line.marker[1:-1])

    def directive(self, line: Line) -> None:
        """`:name: value`, `include::file[]`, or a block's `.Title`."""
        if entry := _ENTRY.match(self.text, line.start, line.end):
            self.add(Block("markup", line.start, line.stop, entry[1], entry[2].strip(), defines=entry[1]))
            if entry[1] == "source-language":
                self.source_language = entry[2].strip()
        elif macro := _MACRO.match(self.text, line.start, line.end):
            options = _attributes(macro[3] or "")
            self.add(Block("directive", line.start, line.stop, macro[1], macro[2], options=options))
            if macro[1] == "ifeval" or (macro[1] in ("ifdef", "ifndef") and macro[3] == ""):
                self.switches.append("".join(macro[0].split()))
            elif macro[1] == "endif":
                del self.switches[-1:]
        else:
            self.add(Block("markup", line.start, line.stop, "title", self.text[line.start + 1 : line.stop]))

    def interrupts(self, block: Block, line: Line) -> bool:
        return line.opener == "row" or super().interrupts(block, line)

    def continues_code(self, first: Line, line: Line, column: int) -> bool:
        """A literal paragraph in a list ends at the next item."""
        return not (self.markers and line.opener == "item")

    def rule(self, line: Line, above: Block | None) -> None:
        if line.marker.startswith("|="):
            self.outline.end_group("table")
            self.grid = self.attributes if self.grid is None else None
            self.in_table = self.grid is not None
            return
        # An underline is as long as its title. Other rules delimit examples, sidebars and quotes.
        is_underline = above and abs(len(line.marker.rstrip()) - (above.end - above.start)) <= 1
        super().rule(line, above if is_underline or "|" in line.marker else None)

    def level_of(self, sign: str, has_overline: bool) -> int:
        return "=-~^+".find(sign) + 1 or 2

    def row(self, line: Line) -> None:
        self.open = self.add(Block("row", line.start, line.stop))


def _attributes(written: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for number, one in enumerate(_ATTRIBUTE.finditer(written), 1):
        if one[0]:
            found[one[1] or str(number)] = (one[2] or one[3] or "").strip()
    return found


def inlines(text: str) -> list[Inline]:
    masked = without_code(text)
    found = [_code(code_inline(text, *span)) for span in code_spans(text)]
    for one in _INLINE.finditer(masked):
        if one["anchor"]:
            found.append(Inline("anchor", *one.span(), "", one["anchor"], one.start("anchor")))
        elif one["id"]:
            shown = text[slice(*one.span("title" if one["title"] else "id"))].strip()
            found.append(Inline("link", *one.span(), shown, one["id"].strip(), one.start("id"), "xref"))
        else:
            shown = text[slice(*one.span("text"))].removesuffix("^")
            link = Inline("link", one.start(), one.end(), shown, one["target"], one.start("target"))
            if one["macro"] == "image:":
                link = link._replace(kind="image")
            elif one["macro"] == "anchor:":
                link = link._replace(kind="anchor")
            elif one["macro"] == "xref:":
                link = link._replace(name="xref")
            found.append(link)
    return with_addresses(masked, found)


def _code(code: Inline) -> Inline:
    """`+text+` in backticks is literal."""
    if len(code.text) > 2 and code.text[0] == code.text[-1] == "+":
        return code._replace(text=code.text[1:-1], at=code.at + 1)
    return code


def tables(text: str, blocks: list[Block]) -> Iterator[Table]:
    """Cells fill the columns in turn, however they are laid out in lines."""
    done = 0
    for block in blocks:
        if block.kind != "table" or block.start < done:
            continue
        if not text[max(done, block.start - 200) : block.start].rstrip().endswith("==="):
            yield barred_table(text, block)
            continue
        closer = text.find("\n|===", block.start)
        done = len(text) if closer < 0 else closer
        bars = list(_CELL.finditer(text, block.start, done))
        first_line = text.find("\n", block.start, done)
        count = _columns(block.options) or sum(first_line < 0 or bar.start() < first_line for bar in bars)
        edges = [*(bar.span() for bar in bars), (done, done)]
        cells = [cell(text, [(left[1], right[0])]) for left, right in pairwise(edges)]
        rows = [_row(edges[at][0], cells[at : at + count]) for at in range(0, len(cells), count or 1)]
        options = " ".join(block.options.values())
        implied = (
            bool(_BLANK_LINE.match(text, max(0, first_line))) and bool(rows) and rows[0].end <= first_line
        )
        yield table(block, rows, "noheader" not in options and ("header" in options or implied))


def _row(start: int, cells: list[Cell]) -> Row:
    return Row(start, max((end for one in cells for _, end in one.spans), default=start), tuple(cells))


def _columns(options: dict[str, str]) -> int:
    """From `cols=3`, `cols="1,2"` or `cols="2*,1"`."""
    specs = [spec.strip() for spec in re.split("[,;]", options.get("cols", "")) if spec.strip()]
    if len(specs) == 1 and re.fullmatch("[0-9]{1,3}", specs[0]):
        return int(specs[0])
    repeats = (re.match(r"([0-9]{1,3})\*", spec) for spec in specs)
    return sum(int(repeat[1]) if repeat else 1 for repeat in repeats)


def _warning(headline: str, items: list[str]) -> list[str]:
    return ["[WARNING]", "====", headline, "", *(f"* pass:c[{item} ]" for item in items), "===="]


def _escape(text: str) -> str:
    return re.sub(r"(?<=:):|(?<=;);", r" \g<0>", text.replace("]", r" \]"))


def _scan(text: str, start: int) -> Scan:
    scanner = AsciidocScanner(text)
    return Scan(text, scanner.scan(start), scanner.comments)


ASCIIDOC = Format(
    "asciidoc",
    "adoc asciidoc",
    _scan,
    inlines,
    tables,
    _warning,
    _escape,
    comment=("//", ""),
    filler=r"footnote:[\w-]*+\[(?P<note>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]",
    variable=r"\{([\w-]++)\}(?![^\s\[]{0,500}+\[[^\]])",
    has_html=False,
    aside=r"(?P<comment><!--\s*+hibi:[^<>]*+>)|\[\.?line-through\]#[^#]*+#",
    head=rf"(?://{LINE}|:[\w!-]++:{LINE})*+= (?:(?=[^\r\n]){LINE})++{EOL}?",
    link_variable=r"(?<![^\s(*_])\{[\w-]++\}(?=[^\s\[]{0,500}+\[[^\]])",
)
