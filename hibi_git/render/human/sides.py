"""Sides as they were attested, and how one attestation differs from the last."""

import difflib
from collections.abc import Sequence

from ...check.events import Pinned
from ...check.report import shorten
from ..terminal import Terminal, count

SENTENCE_CHARS = 400
DIFF_LINES = 12


def side_line(screen: Terminal, side: Pinned, with_code: bool = True) -> None:
    place = (screen.output.place(side.file, side.line), "blue")
    if side.role == "doc":
        return screen.paragraph(place, "  ", (f'"{shorten(side.text, SENTENCE_CHARS)}"', "italic"))
    screen.line("    ", place, "  ", side.symbol, ("" if side.text else "(nothing in it is pinned)", "dim"))
    if with_code and side.text:
        screen.excerpt(side.text, limit=4)
    return None


def side_changes(screen: Terminal, before: Sequence[Pinned], after: Sequence[Pinned]) -> None:
    for index, side in enumerate(after):
        old = before[index] if index < len(before) else None
        side_line(screen, side, with_code=old is None)
        if old and (old.file, old.line, old.symbol) != (side.file, side.line, side.symbol):
            screen.line(
                "      ", (f"was at {screen.output.place(old.file, old.line)}  {old.symbol}".rstrip(), "dim")
            )
        if old and old.text != side.text and side.role == "doc":
            screen.paragraph((f'was "{shorten(old.text, SENTENCE_CHARS)}"', "dim"), indent=6)
        elif old and old.text != side.text:
            _diff(screen, old.text, side.text)
    for old in before[len(after) :]:
        screen.line(
            "    ", (f"dropped {screen.output.place(old.file, old.line)}  {old.symbol}".rstrip(), "red")
        )


def _diff(screen: Terminal, old: str, new: str) -> None:
    rows = list(difflib.unified_diff(old.split("\n"), new.split("\n"), n=0, lineterm=""))[2:]
    rows = [row for row in rows if not row.startswith("@@")]
    for row in rows[:DIFF_LINES]:
        screen.line(
            "      ",
            (
                f"{row[0]} {row[1:].expandtabs(4)}"[: screen.console.width - 6],
                "red" if row[0] == "-" else "green",
            ),
        )
    if len(rows) > DIFF_LINES:
        screen.line("      ", (f"... {count(len(rows) - DIFF_LINES, 'more line')}", "dim"))
