"""What hibi needs to know of a format. Each has one row, in its own module."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..model import Span
from .block import Block, Inline, Table
from .patterns import lazy

EOL = r"(?:\r\n|\r|\n)"
LINE = rf"[^\r\n]*+(?:{EOL}|\Z)"
_TEXT_LINE = lazy(r"[^\s\0](?:[^\n\0]*[^\s\0])?")


class Scan(NamedTuple):
    text: str  # as it was given, but with spaces for the markers of source comments
    blocks: list[Block]
    comments: list[Span]  # those that are blocks by themselves


class Format(NamedTuple):
    name: str
    suffixes: str
    scan: Callable[[str, int], Scan]  # from an offset on
    inlines: Callable[[str], list[Inline]]  # of one block's text
    tables: Callable[[str, list[Block]], Iterable[Table]]
    warning: Callable[[str, list[str]], list[str]]  # the lines that show a headline over a list
    escape: Callable[[str], str]  # makes one line of text safe in that list
    comment: tuple[str, str] = ("<!--", "-->")  # how to write one. The second is empty for a line comment.
    aside: str = ""  # a pattern for what is not shown inside a block; its group `comment` for a comment
    filler: str = ""  # a pattern for what adds nothing to a sentence, such as a footnote's mark.
    # Its group `note` is a footnote's text, and `label` a mark that counts only if `MARK:` defines it.

    margin: str = ""  # a pattern for the quote or comment markers that open a wrapped line
    head: str = ""  # a pattern for what has to stay first in a file, after any front matter
    is_document: bool = True  # prose throughout
    is_source: bool = False  # a program, with prose only in its comments
    has_html: bool = True  # HTML's comments and struck text are not shown
    banner_in_comments: bool = True  # otherwise its markers are plain lines
    bare_ids: bool = False  # an inline id needs no comment around it
    underscores_embolden: bool = False  # `__init__` is a bold word, not a name
    bullets_interrupt: bool = False  # a dash at the start of a line always starts an item
    underscore_links: bool = False  # an underscore after backticks makes a link
    variable: str = ""  # a pattern for the use of a variable; its group is the name
    link_variable: str = ""  # a pattern for a variable that stands for a link's address

    def as_comment(self, line: str) -> str:
        return f"{self.comment[0]} {line} {self.comment[1]}".rstrip()


def markup_lines(text: str, start: int, end: int) -> list[Block]:
    return [Block("markup", *line.span()) for line in _TEXT_LINE.finditer(text, start, end)]
