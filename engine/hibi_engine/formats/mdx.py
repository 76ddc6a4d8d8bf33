"""MDX: Markdown with components, imports and comments in braces, and no indented code."""

from typing import ClassVar

from .block import Block
from .format import Scan
from .inline import HTML_COMMENT, STRUCK
from .lines import Line
from .markdown import FOOTNOTE_MARK, MARKDOWN, MarkdownScanner
from .patterns import lazy

# Braces that hold nothing but JavaScript's comments.
_COMMENT = r"\{\s*+(?:(?:/\*(?:[^*{]|\*(?!/)|\{(?!\s*+/\*))*+\*/|//[^\n{]*+\n)\s*+)++\}"
_BLANK_LINE = lazy(r"\n[ \t]*+\n")
_LINE_COMMENTS = lazy(r"\{\s*+(?:(?:/\*(?s:.*?)(?:\*/|\Z)|//[^\n]*+)\s*+)++(?:\}|\Z)")


class MdxScanner(MarkdownScanner):
    OPENERS: ClassVar[dict[str, str]] = MarkdownScanner.OPENERS | {
        "comment": r"<!--|\{(?=\s*+/[*/])",
        "statement": r"(?=import .*[\"'];?$|export (?:const|default|function) )",
    }
    PLAIN = "$"
    COMMENTS = (("<!--", "-->"), ("{/*", "*/}"))

    def comment_end(self, line: Line) -> int | None:
        if line.marker != "{":
            return super().comment_end(line)
        comment = _LINE_COMMENTS.match(self.text, line.start)
        return comment.end() if comment else None

    def is_indented_code(self, line: Line) -> bool:
        return False

    def begin(self, line: Line, above: Block | None) -> int:
        if line.opener != "statement":
            return super().begin(line, above)
        blank = _BLANK_LINE.search(self.text, line.start)
        return self.run_lines(line, blank.start() if blank else len(self.text))

    def is_block_tag(self, name: str) -> bool:
        return not name.lstrip("/").startswith(("h1", "h2", "h3", "h4", "h5", "h6"))

    def closer_indent(self) -> str:
        return r"[ \t]*+"

    def may_close(self, indent: int, deepest: int) -> bool:
        return True


def _scan(text: str, start: int) -> Scan:
    scanner = MdxScanner(text)
    return Scan(text, scanner.scan(start), scanner.comments)


MDX = MARKDOWN._replace(
    name="mdx",
    suffixes="mdx",
    scan=_scan,
    comment=("{/*", "*/}"),
    # A formatter writes `{" "}` for a space at the end of a line.
    filler=rf"""{FOOTNOTE_MARK}|{_COMMENT}|\{{(?:" "|' ')\}}(?=\n)""",
    aside=rf"(?P<comment>{HTML_COMMENT}|{_COMMENT})|{STRUCK}",
)
