"""reStructuredText, with Sphinx's directives and roles."""

import re
from typing import ClassVar

from msgspec.structs import replace

from .block import Block, Inline
from .format import EOL, LINE, Format, Scan
from .inline import code_inline, code_spans, with_addresses, without_code
from .lines import Line
from .markdown import as_role
from .patterns import lazy
from .rst_tables import tables
from .scanner import BULLET, LINK_DEFINITION, Scanner, language_in

_CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "sourcecode", "doctest", "testcode", "math", "parsed-literal"}
)
_ADMONITIONS = "note|warning|tip|hint|important|caution|danger|attention|seealso"
_IMPLIED_LANGUAGES = {"doctest": "pycon", "testcode": "python", "math": "math", "parsed-literal": "text"}
_DIRECTIVE = lazy(r"\.\.[ \t]++(?:\|([^|\n]++)\|[ \t]++)?(\w[\w:.+-]*?) ?::(?!\S)(.*+)")
_TARGET = lazy(r"\.\.[ \t]++_(?:`([^`]++)`|((?:[^:\\\n]|\\.|:(?=\S))++)):(?s:(.*+))")
_FIELD = lazy(r":([^:\n]++):[ \t]*+(.*+)|@(\w++)")
_ROLE = lazy(r"(?<![\w:]):([\w-]++(?::[\w-]++){0,2}):\Z")
_NAMED_LINK = lazy(r"(?<![\w`./-])(?>[A-Za-z0-9]++(?:[._+-][A-Za-z0-9]++)*+)_(?![\w`*(-])")


class RstScanner(Scanner):
    OPENERS: ClassVar[dict[str, str]] = {
        name: pattern for name, pattern in Scanner.OPENERS.items() if name not in ("fence", "heading")
    } | {
        "item": rf"(?:(?:{BULLET}|#\.|\.\. \[[^\]\s]++\])[ \t]++)++(?=\S)",
        "comment": r"\.\.(?:[ \t]++(?!\w[\w:.+-]*? ?::(?!\S)|\[[^\]\s\[]++\](?!\S)|\|[^|\n]++\|(?!\S))|$)",
        "definition": LINK_DEFINITION,
        "doctest": r"(?=>>>(?!\S))",
        "admonition": rf"\.\. ++(?i:{_ADMONITIONS}) ?::[ \t]*+",
        "directive": r"(?=\.\. ++\S)",
        "field": r"(?=:[\w*\\][^:`\n]{0,80}+:(?!\S)|@[a-z]\w++(?!\S))",
    }
    literal: int | None = None  # set after `::`, when deeper lines are code
    language = ""  # of that code
    highlight = ""  # the language of code that names none
    in_grid = False  # a table whose rows have rules between them, and so can wrap

    def blank(self) -> None:
        super().blank()
        self.in_grid = False

    def comment_end(self, line: Line) -> int | None:
        """A comment takes in the deeper lines below it. Labels are written as comments are."""
        if self.is_literal(line):
            return None
        end = position = line.end
        while position < len(self.text):
            below = self.line_at(position + 1)
            position = below.end
            if below.start < below.end:
                if below.indent <= line.indent:
                    break
                end = below.end
            elif end == line.end and (line.rest >= line.stop or self.text[line.rest] == "_"):
                break
        self.literal = None
        if target := _TARGET.match(self.text, line.start, end):
            name, address = target[1] or target[2], "".join(target[3].split())
            self.column = line.indent
            self.add(Block("link-definition" if address else "label", line.start, end, name, address))
        return end

    def is_literal(self, line: Line) -> bool:
        return self.after_blank and self.literal is not None and line.indent > self.literal

    def is_quoted_literal(self, line: Line) -> bool:
        """After `::`, lines that open with a prompt are code without an indent."""
        is_due = self.after_blank and self.literal == line.indent and not line.opener
        return is_due and self.text[line.start] in "$%>"

    def begin(self, line: Line, above: Block | None) -> int:
        if self.is_literal(line):
            return self.literal_block(line)
        if self.is_quoted_literal(line):
            self.literal = None
            return self.indented_code(line, line.indent, self.language, through_blanks=False)
        if line.opener != "field" or self.after_blank:
            self.literal = None
        match line.opener:
            case "doctest":
                return self.indented_code(line, line.indent, "pycon", through_blanks=False)
            case "admonition":
                return self.admonition(line)
            case "directive":
                return self.directive(line)
            case "field":
                return self.field(line)
        return super().begin(line, above)

    def literal_block(self, line: Line) -> int:
        end = self.indented_code(line, (self.literal or 0) + 1, self.language)
        block = self.outline.blocks[-1]
        if block.parent and block.parent.name in _CODE_DIRECTIVES:
            block.name, block.options = block.parent.name, block.parent.options
        self.literal = None
        return end

    def admonition(self, line: Line) -> int:
        block = self.add(Block("directive", line.start, line.start, line.marker.strip(".: \t").lower()))
        self.outline.hold(block, line.indent + 1)
        self.column += len(line.marker)
        self.containers.append(self.column)
        if line.rest >= line.stop:
            return line.end
        inner = replace(self.line_at(line.rest), indent=self.column)
        if inner.opener == "comment":
            return self.after_comments(inner).end
        return self.paragraph(inner)

    def directive(self, line: Line) -> int:
        parts = _DIRECTIVE.match(self.text, line.start, line.end)
        variable, name, argument = parts.groups("") if parts else ("", "", "")
        block = self.add(Block("directive", line.start, line.stop, name, argument.strip(), defines=variable))
        self.outline.hold(block, line.indent + 1)
        self.containers.append(line.indent + 4)
        if name == "highlight":
            self.highlight = language_in(argument)
        elif name in _CODE_DIRECTIVES:
            self.literal = line.indent
            self.language = _IMPLIED_LANGUAGES.get(name) or language_in(argument) or self.highlight
        return self.rest_of_signature(block, line)

    def rest_of_signature(self, directive: Block, line: Line) -> int:
        """An argument goes on while a bracket is open."""
        end, depth = line.end, directive.argument.count("(") - directive.argument.count(")")
        parts = [directive.argument]
        while (depth > 0 or parts[-1].endswith("\\")) and end < len(self.text):
            below = self.line_at(end + 1)
            if below.start == below.end or below.indent <= line.indent:
                break
            parts.append(self.text[below.start : below.end].strip())
            depth += parts[-1].count("(") - parts[-1].count(")")
            self.outline.add(Block("markup", below.start, below.stop), below.indent)
            end = below.end
        directive.argument = " ".join(part.removesuffix("\\").strip() for part in parts)
        return end

    def field(self, line: Line) -> int:
        parts = _FIELD.match(self.text, line.start, line.end)
        assert parts
        last = self.outline.blocks[-1] if self.outline.blocks and not self.after_blank else None
        if parts[1] and last and last.kind in ("directive", "markup") and last.start < last.end:
            option = self.add(Block("markup", line.start, line.stop, parts[1], parts[2].strip()))
            if option.parent and option.parent.kind == "directive":
                option.parent.options[option.name] = option.argument
            return line.end
        return self.paragraph(line, "field", parts[1] or parts[3])

    def after_text(self, line: Line, indent: int) -> int:
        if self.text.endswith("::", 0, line.stop):
            self.literal, self.language = indent, self.highlight
        return line.end

    def interrupts(self, block: Block, line: Line) -> bool:
        if block.kind == "row":
            return line.opener in ("rule", "tag") or not (self.in_grid or line.indent > self.column)
        return super().interrupts(block, line)

    def may_be_term(self, block: Block) -> bool:
        return True

    def rule(self, line: Line, above: Block | None) -> None:
        self.in_grid = line.marker.startswith(("+-", "+="))
        super().rule(line, above)

    def row(self, line: Line) -> None:
        self.open = self.add(Block("row", line.start, line.stop))


def inlines(text: str) -> list[Inline]:
    masked = without_code(text)
    found = [interpreted(text, *span) for span in code_spans(text)]
    for name in _NAMED_LINK.finditer(masked) if "_" in masked else ():
        found.append(Inline("reference", *name.span(), name[0][:-1], name[0][:-1], name.start()))
    return with_addresses(masked, found)


def interpreted(text: str, start: int, end: int, ticks: int) -> Inline:
    """What backticks make: a role, a link, a label or code."""
    code = code_inline(text, start, end, ticks)
    if ticks > 1:
        return code
    if text[start - 1 : start] == ":" and (role := _ROLE.search(text, max(0, start - 60), start)):
        return as_role(code, role[1], role.start())
    if text[end : end + 1] == "_":
        link = as_role(code, "ref", start)
        end += 2 if text.startswith("__", end) else 1
        if not code.text.endswith(">") or link.target.endswith("_"):
            return Inline("reference", start, end, link.text, link.target.removesuffix("_"), link.at)
        return Inline("link", start, end, link.text, link.target.replace(" ", ""), link.at)
    if text[start - 1 : start] == "_" and not text[start - 2 : start - 1].isalnum():
        return Inline("anchor", start - 1, end, code.text, code.text, code.at)
    return code


def _warning(headline: str, items: list[str]) -> list[str]:
    return ["", ".. warning::", "", f"   {headline}", "", *(f"   - {item}" for item in items), ""]


def _escape(text: str) -> str:
    return re.sub(r"[\\`*_|]|^\W|:(?=:)|[.)](?= )", r"\\\g<0>", text)


def _scan(text: str, start: int) -> Scan:
    scanner = RstScanner(text)
    return Scan(text, scanner.scan(start), scanner.comments)


RST = Format(
    "rst",
    "rst rest",
    _scan,
    inlines,
    tables,
    _warning,
    _escape,
    comment=("..", ""),
    filler=r"(?:\\? |\n[ \t]*+)?\[(?:\d++|#[\w-]*+|\*)\]_(?!\w)",
    variable=r"(?<![\w|])\|([^\s|](?:[^|\n]{0,80}[^\s|])?)\|",
    has_html=False,
    aside=r"(?P<comment><!--\s*+hibi:[^<>]*+>)",
    head=rf"(?::[\w -]++:{LINE}(?:[ \t]{LINE})*+)++{EOL}?",
    underscore_links=True,
)
