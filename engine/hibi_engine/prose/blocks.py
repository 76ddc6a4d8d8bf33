"""Cut a document into paragraphs, headings, list items, table rows and code blocks.

One pass over the lines serves every format, and gives offsets, which markdown-it does not.
"""

import re
from typing import Literal

from .formats import Format
from .openers import FENCE, closing_fence, line_pattern
from .patterns import lazy

# `markup` is what has words but is no prose: front matter, a directive, a line of a program.
Kind = Literal["sentence", "heading", "list-item", "table-row", "code-block", "markup"]
Block = tuple[int, int, Kind]

_FRONT_MATTER = lazy(r"(---|\+\+\+)[ \t]*+\n(?=\S)((?:.*+\n)*?)(?:\1|\.\.\.)[ \t]*+$", re.MULTILINE)
_CODE_DIRECTIVE = lazy(r"\.\. (?:code|code-block|sourcecode|doctest|testcode|math|parsed-literal)::")
_HEADING_TAIL = lazy(r"[ \t](?:#++|\{ ?#[^{}]*+\})$")
_ENTRY = lazy(r"\*{0,2}\w++(?: \([^()\n]*+\))?: ")
_PRE = lazy(r"<pre>[ \t]*+(?:(\{@code)|<code>)?[ \t]*+$")
_HEADING_TAGS = tuple(f"</h{level}>" for level in range(1, 7))
_LONGEST_TERM = 40
_TEXT_LINE = lazy(r"[^\s\0](?:[^\n\0]*[^\s\0])?")


def blocks(text: str, form: Format) -> list[Block]:
    front = _FRONT_MATTER.match(text) if form.name != "source" else None
    found = markup_lines(text, *front.span(2)) if front else []
    return found + _Scanner(text, form).scan(front.end() if front else 0)


def markup_lines(text: str, start: int, end: int) -> list[Block]:
    return [(line.start(), line.end(), "markup") for line in _TEXT_LINE.finditer(text, start, end)]


class _Scanner:
    def __init__(self, text: str, form: Format) -> None:
        self.text = text
        self.name = form.name
        self.markdown = form.name in ("markdown", "mdx")
        self.line = line_pattern(form.name).match
        self.found: list[Block] = []
        self.open = False  # whether the last block takes the next line of text
        self.column = 0  # where the text of the last block starts
        self.quotes = 0
        self.in_table = False
        self.in_grid = False  # a table whose rows have rules between them, and so can wrap
        self.containers: list[int] = []  # the columns of the list items around this line
        self.literal: int | None = None  # set after `::`, when deeper lines are code

    def scan(self, position: int) -> list[Block]:
        after_blank, last_pre = True, -1 if self.markdown else self.text.rfind("</pre>")
        while position < len(self.text) and (line := self.line(self.text, position)):
            if line.end(3) == line.end():
                self.open = self.in_table = self.in_grid = False
                position, after_blank = line.end() + 1, True
            elif line.end() <= last_pre and (pre := _PRE.search(self.text, position, line.end())):
                position, after_blank = self.preformatted(position, pre, after_blank), False
            else:
                position, after_blank = self.take(line, after_blank) + 1, False
        return self.found

    def take(self, line: re.Match[str], after_blank: bool) -> int:
        """Deal with a line that is not blank. Returns the end of the last line that went with it."""
        kind, start, end = line.lastgroup, line.end(3), line.end()
        indent, quotes = _width(line[2]), line[1].count(">")
        if self.open and quotes <= self.quotes and not self.interrupts(line, indent):
            first, _, open_kind = self.found[-1]
            self.found[-1] = first, end, open_kind
            return self.note_literal(end, indent)
        if after_blank and self.literal is not None and indent > self.literal:
            return self.indented_code(line, self.literal + 1)
        while self.containers and indent < self.containers[-1]:
            self.containers.pop()
        if after_blank and self.name == "markdown" and kind != "fence":
            code_column = 4 + (self.containers[-1] if self.containers else 0)
            if indent >= code_column:
                return self.indented_code(line, code_column)
        was_open, self.open, self.quotes, self.column = self.open, False, quotes, indent
        if kind != "field" or after_blank:
            self.literal = None
        match kind:
            case "fence":
                return self.fenced_code(line[kind], end)
            case "doctest":
                return self.indented_code(line, indent, through_blanks=False)
            case "rule":
                self.rule(line[kind].rstrip(), was_open)
            case "heading":
                tail = _HEADING_TAIL.search(self.text, start, end)
                self.found.append((line.end(kind), tail.start() if tail else end, "heading"))
            case "directive":
                self.found.append((start, end, "markup"))
                self.containers.append(indent + 4)
                self.literal = indent if _CODE_DIRECTIVE.match(self.text, start) else None
            case "field" if not after_blank and line[0].lstrip()[0] == ":" and self.follows_markup():
                self.found.append((start, end, "markup"))  # a directive's option
            case "callout":
                self.callout(line, indent)
            case "item" | "admonition":
                return self.item(line, kind)
            case "skip":
                pass
            case _ if kind == "row" or self.in_table:
                self.found.append((start, end, "table-row"))
                self.open = self.name in ("rst", "asciidoc")
            case _:
                self.found.append((start, end, "sentence"))
                self.open = True
                return self.note_literal(end, indent)
        return end

    def follows_markup(self) -> bool:
        return bool(self.found) and self.found[-1][2] == "markup"

    def interrupts(self, line: re.Match[str], indent: int) -> bool:
        """Whether the line ends the open paragraph, or only looks so because of where the text wraps."""
        kind = line.lastgroup
        first, last, open_kind = self.found[-1]
        if self.text.endswith(_HEADING_TAGS, first, last) or (first == 0 and self.text.startswith("#!")):
            return True
        if kind is None and self.markdown:
            return False
        if open_kind == "table-row" and self.name == "rst":
            return kind == "rule" or not (self.in_grid or indent > self.column)
        if kind == "item":
            if self.containers and indent < self.containers[-1]:
                return True
            if not re.match(r"[-+*•.\[:]|1[.)]|#", line[kind]):
                return False
            return self.markdown or indent > self.column or self.text[last - 1] in ".:"
        if kind == "row":
            return open_kind == "table-row" or self.name == "asciidoc" or self.text[line.end() - 1] == "|"
        if kind == "heading":
            return self.markdown
        if kind == "rule" and line[kind].startswith("<"):
            return not re.match(r"</?(?:a|b|i|em|strong|code|kbd|span|img|br)\b", line[kind])
        if kind is not None:
            return True
        # A term above its definition, or the next entry under `Args:`.
        if indent == self.column and _ENTRY.match(self.text, first):
            return self.name == "source" and bool(_ENTRY.match(self.text, line.end(3)))
        term = open_kind == "sentence" and indent > self.column and self.text.rfind("\n", first, last) < 0
        # Outside reStructuredText, a long line above a deeper one is a hanging indent.
        term = term and (self.name == "rst" or last - first <= _LONGEST_TERM)
        return term and self.text[first] not in ":@" and not _ENTRY.match(self.text, first)

    def item(self, line: re.Match[str], kind: str) -> int:
        start, end = line.end(kind), line.end()
        self.column += len(line[kind])
        self.containers.append(self.column)
        self.quotes += line[kind].count(">")
        if fence := re.match(FENCE, self.text[start:end]):
            return self.fenced_code(fence[0], end)
        if start == end:
            return end
        self.found.append((start, end, "list-item" if kind == "item" else "sentence"))
        self.open = True
        return self.note_literal(end, self.column)

    def callout(self, line: re.Match[str], indent: int) -> None:
        """`[!NOTE]`, `!!! note` or `:::note`. After it comes a title, or text that a formatter pulled up."""
        start, end = line.end("callout"), line.end()
        if line["callout"][0] in "!?=":
            self.containers.append(indent + 4)
        if start == end:
            return
        short = end - line.end(3) <= _LONGEST_TERM and not self.text[end + 1 : end + 2].islower()
        title = line["callout"][0] != "[" and (short or self.text[start] == self.text[end - 1] == '"')
        self.found.append((start, end, "markup" if title else "sentence"))
        self.open = not title

    def rule(self, rule: str, was_open: bool) -> None:
        self.in_grid = rule.startswith(("+-", "+="))
        self.in_table = "|" in rule or "= =" in rule or "=  " in rule
        if was_open and self.found[-1][2] == "sentence" and not rule.startswith(("<", ":::")):
            first, last, _ = self.found.pop()
            header = self.text.rfind("\n", first, last)
            if self.in_table and header >= 0:
                self.found.append((first, header, "sentence"))
                first = header + 1
            self.found.append((first, last, "table-row" if self.in_table else "heading"))

    def note_literal(self, end: int, indent: int) -> int:
        if not self.markdown and self.text.endswith("::", 0, end):
            self.literal = indent
        return end

    def fenced_code(self, fence: str, start: int) -> int:
        closing = closing_fence(fence[0], min(len(fence), 80)).search(self.text, start)
        self.code(start, closing.start() if closing else len(self.text))
        return closing.end() if closing else len(self.text)

    def preformatted(self, position: int, opener: re.Match[str], after_blank: bool) -> int:
        """`<pre>`, which Javadoc often puts at the end of a sentence. Returns where the text goes on."""
        lead = self.line(self.text, position, opener.start())
        if lead and lead.end(3) < lead.end() and (taken := self.take(lead, after_blank)) > lead.end():
            return taken + 1
        closer = self.text.index("</pre>", opener.end())
        body = self.text[opener.end() : closer].rstrip().removesuffix("}" if opener[1] else "</code>")
        self.code(opener.end(), opener.end() + len(body))
        self.open = False
        return closer + len("</pre>")

    def indented_code(self, first: re.Match[str], column: int, through_blanks: bool = True) -> int:
        end = position = first.end()
        while position < len(self.text) and (line := self.line(self.text, position + 1)):
            position, is_blank = line.end(), line.end(3) == line.end()
            if not through_blanks if is_blank else _width(line[2]) < column:
                break
            end = end if is_blank else position
        self.code(first.start(), end)
        self.literal = None
        return end

    def code(self, start: int, end: int) -> None:
        """Code keeps its first line's indent, since the others nest against it."""
        body = self.text[start:end]
        if body.strip():
            margin = len(body) - len(body.lstrip())
            self.found.append((start + body.rfind("\n", 0, margin) + 1, end, "code-block"))


def _width(indent: str) -> int:
    return len(indent.expandtabs(4))
