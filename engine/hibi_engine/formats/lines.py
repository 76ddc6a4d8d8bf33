"""Take a line apart: its quote markers, its indent, and the marker that opens it."""

import re
from functools import cache

from msgspec import Struct


class Line(Struct, gc=False):
    begin: int
    start: int  # of its text, after quote markers and indent
    stop: int  # of its text, before any spaces
    end: int
    indent: int
    quotes: int
    opener: str  # the name of the pattern that it starts with, if any
    marker: str  # what that pattern matched

    @property
    def rest(self) -> int:
        return self.start + len(self.marker)


class Lines:
    """The lines of a text, read with a scanner's patterns."""

    def __init__(self, text: str, quotes: str, plain: str, openers: dict[str, str]) -> None:
        self.text = text
        self._match = _line_pattern(quotes, plain, tuple(openers.items())).match

    def at(self, position: int, limit: int | None = None) -> Line:
        """The line from this position to its end, or to the limit."""
        found = self._match(self.text, position, len(self.text) if limit is None else limit)
        assert found  # the pattern matches any line
        line = Line(position, found.end(3), found.end(), found.end(), 0, 0, "", "")
        while line.stop > line.start and self.text[line.stop - 1] in " \t":
            line.stop -= 1
        if line.start > position:
            line.indent, line.quotes = len(found[2].expandtabs(4)), found[1].count(">")
            if line.quotes:
                line.indent += found[1].expandtabs(4).index(">")
        if found.lastgroup:
            line.opener, line.marker = found.lastgroup, found[found.lastgroup]
        return line


@cache
def _line_pattern(quotes: str, plain: str, named: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    """Matches a line: its quote markers, its indent, where its text starts, and its opener by name."""
    openers = "|".join(f"(?P<{name}>{pattern})" for name, pattern in named)
    openers = openers.replace("$", r"(?=[ \t]*+$)")  # spaces at the end of a line mean nothing
    return re.compile(rf"({quotes})([ \t]*+)[ \t\0]*+()(?:{plain}|{openers}|).*+", re.MULTILINE)
