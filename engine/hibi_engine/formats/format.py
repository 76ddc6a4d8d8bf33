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
    comment: tuple[str, str] = ("<!--", "-->")  # how to write one. The second is empty for a line comment.
    aside: str = ""  # a pattern for what is not shown inside a block; its group `comment` for a comment
    margin: str = ""  # a pattern for the quote or comment markers that open a wrapped line
    head: str = ""  # a pattern for what has to stay first in a file, after any front matter
    is_document: bool = True  # prose throughout
    is_source: bool = False  # a program, with prose only in its comments
    bare_ids: bool = False  # an inline id needs no comment around it
    underscores_embolden: bool = False  # `__init__` is a bold word, not a name
    bullets_interrupt: bool = False  # a dash at the start of a line always starts an item
    underscore_links: bool = False  # an underscore after backticks makes a link
    link_variable: str = ""  # a pattern for a variable that stands for a link's address


def markup_lines(text: str, start: int, end: int) -> list[Block]:
    return [Block("markup", *line.span()) for line in _TEXT_LINE.finditer(text, start, end)]
