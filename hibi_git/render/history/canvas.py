"""Rows of styled text that fit a width. A terminal, a page and a picture all show the same rows."""

from collections.abc import Callable, Iterable

from rich.console import Console
from rich.text import Text

from ...history.states import Outcome
from ...history.window import UNITS
from ...phrases import count
from ..terminal import Part, plain

COLORS = {"holding": "green", "stale": "red", "ungraded": "yellow", "pending": "dim", "retired": "dim"}
SIGNS = {"holding": "✓+", "stale": "✗x", "ungraded": "??", "pending": "○o", "retired": "⊘-"}
NARROWEST = 40
Place = Callable[[str, int | None], str]


class Sheet:
    def __init__(self, width: int, unicode: bool, place: Place) -> None:
        self.width, self.unicode, self.place = max(NARROWEST, width), unicode, place
        self.rows: list[Text] = []
        self.console = Console(width=self.width, color_system=None)

    def glyph(self, choices: str) -> str:
        """Of two characters, the first where the locale has it."""
        return choices[not self.unicode]

    def sign(self, state: Outcome) -> tuple[str, str]:
        return self.glyph(SIGNS[state]), f"bold {COLORS[state]}"

    def line(self, *parts: Part) -> None:
        """One row, cut short if need be."""
        self.rows.append(self.fit(plain(*parts), self.width))

    def paragraph(self, *parts: Part, lead: Part = "", rest: Part | None = None) -> None:
        """Wrapped, with `lead` before the first row and `rest` before the others."""
        first, text = plain(lead), plain(*parts)
        others = first if rest is None else plain(rest)
        room = self.width - first.cell_len
        rows: Iterable[Text] = [text] if text.cell_len <= room else text.wrap(self.console, room)
        for index, row in enumerate(rows):
            row = plain(others if index else first, row)
            row.rstrip()
            self.rows.append(row)

    def fit(self, text: Text, width: int, pad: bool = False) -> Text:
        if text.cell_len > width:
            dots = "…" if self.unicode else "..."
            text.truncate(max(0, width - len(dots)), overflow="crop")
            text.append(dots)
        text.pad_right(width - text.cell_len if pad else 0)
        return text

    def cell(self, part: Part, width: int) -> Text:
        return self.fit(plain(part), width, pad=True)


def tail(path: str, width: int) -> str:
    """A path's end says more than its start."""
    return path if len(path) <= width else "..." + path[len(path) - width + 3 :]


def duration(seconds: int) -> str:
    for unit, least in (("year", 2), ("month", 2), ("day", 2), ("hour", 2)):
        if seconds >= least * UNITS[unit]:
            amount = seconds / UNITS[unit]
            return f"{amount:.1f} years" if unit == "year" else count(int(amount), unit)
    return count(seconds // 60, "minute") if seconds >= 60 else count(seconds, "second")
