"""Cut a text into blocks, in one pass over its lines. Each format's scanner adds its own syntax to this one.

A line that only looks like an opener because of where a paragraph wraps does not end that paragraph,
so that wrapping a text anew never changes its sentences.
"""

import re
from typing import ClassVar

from msgspec.structs import replace

from ..model import Span
from .block import Block, Kind
from .lines import Line, Lines
from .outline import Outline
from .patterns import lazy
from .tags import VOID, attributes, is_block_name, tags_alone

FENCE = r"```++(?=[^`\n]*+$)"
BULLET = r"(?:[-+*•]|\d{1,9}[.)])"
LINK_DEFINITION = r"\[[^\]\n^]++\]:[ \t]*+\S++(?:[ \t]++[\"'(].*+)?$"
LONGEST_TERM = 40

_HEADING_TAIL = lazy(r"[ \t](?:#++|\{:? ?#([^{}\s]*+)[^{}]*+\})[ \t]*+$")
_ENTRY = lazy(r"(\*{0,2}\w++)(?: \([^()\n]*+\))?: [ \t]*+(?=\S)")
_TYPED_TERM = lazy(r"\*{0,2}\w++(?:, \*{0,2}\w++)*+ : ")
_FIRST_ITEM = lazy(r"[-+*•.\[:]|1[.)]|#")
_INLINE_TAG = lazy(r"</?(?:a|b|i|em|strong|code|kbd|span|img|br)\b")
_HEADING_TAGS = tuple(f"</h{level}>" for level in range(1, 7))
_ELEMENT = lazy(r"<(?:p|li|h[1-6]|td|th|dt|dd|summary)[ >]")
_LANGUAGE = lazy(r"[ \t{.]*+([\w+#-]*+)")


class Scanner:
    # What can open a line, by name, in the order in which they are tried.
    OPENERS: ClassVar[dict[str, str]] = {
        "fence": FENCE,
        "rule": r"(?![-+*] ++[`~])(?:[-=~^*_+#|:\"'`][ \t]*+){3,}+$|\.{4,}+$|==$",
        "heading": r"#{1,6}[ \t]++",
        "item": rf"(?:{BULLET}[ \t]++)++(?=\S)",
        "row": r"(?=\|)",
        "tag": r"(?=</?[A-Za-z])",
    }
    QUOTES = ""  # a pattern for the markers of block quotes
    PLAIN = r"(?=[A-Za-z])|$"  # a shortcut: a line that starts so has no opener

    def __init__(self, text: str) -> None:
        self.text = text
        self.outline = Outline()
        self.comments: list[Span] = []
        self.open: Block | None = None  # the block that takes the next line of text
        self.column = 0  # where the text of the last block starts
        self.quotes = 0
        self.containers: list[int] = []  # the columns of the items and directives around this line
        self.after_blank = True
        self.in_table = False
        self.line_at = Lines(text, self.QUOTES, self.PLAIN, self.OPENERS).at
        self._styles: list[str] = []  # of underlined headings, in the order of their levels
        self._overline = -1  # where the last rule that underlined nothing ends

    def scan(self, position: int = 0) -> list[Block]:
        while position < len(self.text):
            line = self.line_at(position)
            if line.opener == "comment":
                line = self.after_comments(line)
            if line.start == line.end:
                self.blank()
                position = line.end + 1
            else:
                position = self.take(line) + 1
                self.after_blank = False
        return self.outline.finish()

    def blank(self) -> None:
        self.open, self.in_table, self.after_blank = None, False, True
        self.outline.end_group("table")

    def after_comments(self, line: Line) -> Line:
        """What is left of a line after the comments that open it, which may end on a later line."""
        while line.opener == "comment":
            end = self.comment_end(line)
            if end is None:
                return replace(line, opener="", marker="")
            self.comments.append((line.start, end))
            line = replace(self.line_at(end), begin=line.begin, indent=line.indent, quotes=line.quotes)
        return line

    def comment_end(self, line: Line) -> int | None:
        """Where the comment that opens the line ends. None if it is no comment after all."""
        return None

    def take(self, line: Line) -> int:
        """Deal with a line that is not blank. Returns the end of the last line that went with it."""
        if line.opener == "tag" and not tags_alone(self.text, line.start, self.is_block_tag):
            line = replace(line, opener="element" if _ELEMENT.match(self.text, line.start) else "")
        if self.open and line.quotes <= self.quotes and not self.interrupts(self.open, line):
            self.open.end = line.stop
            return self.after_text(line, line.indent)
        while self.containers and line.indent < self.containers[-1]:
            self.containers.pop()
        above, self.open, self.quotes, self.column = self.open, None, line.quotes, line.indent
        return self.begin(line, above)

    def begin(self, line: Line, above: Block | None) -> int:
        """Start a block on this line, just below the paragraph `above`. Returns as `take` does."""
        match line.opener:
            case "fence":
                return self.fenced_code(line)
            case "rule":
                self.rule(line, above)
            case "heading":
                self.heading(line)
            case "item":
                return self.item(line)
            case "tag":
                return self.tags(line)
            case "definition":
                name, _, rest = line.marker[1:].partition("]:")
                self.add(Block("link-definition", line.start, line.stop, name, rest.split()[0].strip("<>")))
            case _ if line.opener == "row" or self.in_table:
                self.row(line)
            case _:
                return self.paragraph(line)
        return line.end

    def add(self, block: Block) -> Block:
        return self.outline.add(block, self.column)

    def interrupts(self, block: Block, line: Line) -> bool:
        """Whether the line ends the open block, or only looks so because of where the text wraps."""
        if self.text.endswith(_HEADING_TAGS, block.start, block.end):
            return True
        match line.opener:
            case "":
                return self.ends_without_opener(block, line)
            case "item":
                if self.containers and line.indent < self.containers[-1]:
                    return True
                return bool(_FIRST_ITEM.match(line.marker)) and self.list_may_start(block, line)
            case "row":
                return block.kind == "row" or self.text[line.stop - 1] == "|"
            case "tag":
                return not _INLINE_TAG.match(self.text, line.start)
            case "heading":
                return False
        return True

    def list_may_start(self, block: Block, line: Line) -> bool:
        return line.indent > self.column or self.text[block.end - 1] in ".:"

    def ends_without_opener(self, block: Block, line: Line) -> bool:
        """Whether the open block is a term, and the line its definition. If so, it is made one."""
        if block.start == 0 and self.text.startswith("#!"):
            return True
        if block.kind not in ("paragraph", "term") or line.indent <= self.column:
            return False
        if self.text[block.start] in ":@" or self.text.rfind("\n", block.start, block.end) >= 0:
            return False
        if self.entry_at(block.start) or not self.may_be_term(block):
            return False
        if block.kind == "paragraph":
            self.make_term(block)
        return True

    def make_term(self, block: Block) -> None:
        block.kind, block.name = "term", self.text[block.start : block.end].strip()
        self.outline.hold(block, self.column + 1)

    def may_be_term(self, block: Block) -> bool:
        """A long line above a deeper one is a hanging indent, unless it is NumPy's `name : type`."""
        return block.end - block.start <= LONGEST_TERM or bool(_TYPED_TERM.match(self.text, block.start))

    def entry_at(self, offset: int) -> str:
        """The name in `name (type): text`."""
        entry = _ENTRY.match(self.text, offset)
        return entry[1] if entry else ""

    def paragraph(self, line: Line, kind: Kind = "paragraph", name: str = "") -> int:
        self.open = self.add(Block(kind, line.start, line.stop, name))
        if kind != "paragraph":
            self.outline.hold(self.open, self.column + 1)
        return self.after_text(line, line.indent)

    def after_text(self, line: Line, indent: int) -> int:
        """Called with each line of text, which may announce something about the next block."""
        return line.end

    def heading(self, line: Line) -> None:
        tail = _HEADING_TAIL.search(self.text, line.rest, line.end)
        end, name = (tail.start(), tail[1] or "") if tail else (line.end, "")
        self.add(Block("heading", line.rest, end, name, level=len(line.marker.rstrip())))

    def item(self, line: Line) -> int:
        block = self.add(Block("item", line.rest, line.stop, line.marker.split()[0]))
        self.enter(line, block)
        if self.text[line.rest] in "`~<{.":
            inner = replace(self.line_at(line.rest), indent=self.column, quotes=self.quotes)
            end = self.comment_end(inner) if inner.opener == "comment" else None
            if end is not None and end >= line.end:
                self.comments.append((inner.start, end))
                return end - 1
            if inner.opener == "fence":
                block.end = block.start
                return self.fenced_code(inner)
        self.open = block
        return self.after_text(line, self.column)

    def enter(self, line: Line, block: Block) -> None:
        """Go on after the line's marker, inside the block that it opens."""
        inner = line.indent + len(line.marker.partition(">")[0].expandtabs(4))
        self.outline.hold(block, self.column + 2)
        self.column = inner
        self.containers.append(inner)
        self.quotes += line.marker.count(">")

    def row(self, line: Line) -> None:
        self.add(Block("row", line.start, line.stop))

    def rule(self, line: Line, above: Block | None) -> None:
        """A line of signs. It makes the paragraph above it a heading or a table's header."""
        rule = line.marker.rstrip()
        self.in_table = "|" in rule or "= =" in rule or "=  " in rule
        if not above or above.kind not in ("paragraph", "field", "term") or rule.startswith(":::"):
            self._overline = line.end
            return
        last_line = self.text.rfind("\n", above.start, above.end)
        if self.in_table and last_line >= 0:
            above.end, end = last_line, above.end
            self.add(Block("row", last_line + 1, end))
            return
        self.outline.take_back()
        if self.in_table:
            self.add(Block("row", above.start, above.end))
        else:
            has_overline = self._overline == self.text.rfind("\n", 0, above.start) >= 0
            self.add(Block("heading", above.start, above.end, level=self.level_of(rule[0], has_overline)))

    def level_of(self, sign: str, has_overline: bool) -> int:
        style = sign * 2 if has_overline else sign
        if style not in self._styles:
            self._styles.append(style)
        return self._styles.index(style) + 1

    def is_block_tag(self, name: str) -> bool:
        return is_block_name(name)

    def tags(self, line: Line) -> int:
        self.in_table = False
        for tag in tags_alone(self.text, line.start, self.is_block_tag):
            name, end = tag["tag"], tag.end()
            if name[0] == "/":
                self.outline.close(name)
                continue
            block = self.add(Block("tag", *tag.span(), name, options=attributes(tag["attributes"])))
            if not tag["empty"] and name not in VOID:
                self.outline.hold(block, self.containers[-1] if self.containers else 0, "/" + name)
        return self.line_at(end).end

    def fenced_code(self, line: Line) -> int:
        info = self.text[line.rest : line.end].strip()
        body_end, end = self.fence_end(line)
        block = self.code(line.end, body_end, language_in(info), info)
        if end > body_end:
            block.fence = line.marker
        return end

    def fence_end(self, line: Line) -> Span:
        """Where the fenced code ends, and where its closing fence does."""
        closing = closing_fence(line.marker[0], len(line.marker)).search(self.text, line.end)
        return closing.span() if closing else (len(self.text), len(self.text))

    def indented_code(self, first: Line, column: int, language: str = "", through_blanks: bool = True) -> int:
        end = position = first.end
        while position < len(self.text):
            line = self.line_at(position + 1)
            position = line.end
            if line.start == line.end:
                if not through_blanks:
                    break
            elif not self.continues_code(first, line, column):
                break
            else:
                end = position
        self.code(first.begin, end, language)
        return end

    def continues_code(self, first: Line, line: Line, column: int) -> bool:
        return line.indent >= column

    def code(self, start: int, end: int, language: str = "", info: str = "") -> Block:
        """Code keeps its first line's indent, since the others nest against it."""
        body = self.text[start:end]
        margin = len(body) - len(body.lstrip())
        start = start + body.rfind("\n", 0, margin) + 1 if margin < len(body) else end
        return self.add(Block("code", start, end, argument=info, language=language))


def language_in(info: str) -> str:
    """The language that a fence's info string starts with, in lower case."""
    found = _LANGUAGE.match(info)
    return found[1].lower() if found else ""


def closing_fence(sign: str, length: int) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t>]*+{re.escape(sign)}{{{length},}}+[ \t]*+$", re.MULTILINE)
