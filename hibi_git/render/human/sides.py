"""Sides as they were attested, and how one attestation differs from the last."""

import textwrap
from collections.abc import Callable, Sequence

from ...check.events import Pinned
from ...phrases import shorten
from ..diff import code_diff
from ..terminal import Terminal

SENTENCE_CHARS = 400


def side_line(screen: Terminal, side: Pinned, with_code: bool = True, indent: int = 4) -> None:
    place = (screen.output.place(side.file, side.line), "blue")
    if side.role == "doc":
        return screen.paragraph(place, "  ", (f'"{shorten(side.text, SENTENCE_CHARS)}"', "italic"))
    screen.line(
        " " * indent, place, "  ", side.symbol, ("" if side.text else "(nothing in it is pinned)", "dim")
    )
    if with_code and side.text:
        screen.excerpt(_outdented(side.text), limit=4, indent=indent + 2)
    return None


def side_changes(screen: Terminal, before: Sequence[Pinned], after: Sequence[Pinned]) -> None:
    pairs = _paired(before, after)
    for index, side in enumerate(after):
        old = pairs.get(index)
        side_line(screen, side, with_code=old is None)
        if old and (old.file, old.line, old.symbol) != (side.file, side.line, side.symbol):
            screen.line(
                "      ", (f"was at {screen.output.place(old.file, old.line)}  {old.symbol}".rstrip(), "dim")
            )
        if old and old.text != side.text and side.role == "doc":
            screen.paragraph((f'was "{shorten(old.text, SENTENCE_CHARS)}"', "dim"), indent=6)
        elif old and old.text != side.text:
            for row in code_diff(old.text, side.text, screen.console.width - 6, context=0):
                screen.line("      ", row)
    for old in (old for old in before if old not in pairs.values()):
        screen.line(
            "    ", (f"dropped {screen.output.place(old.file, old.line)}  {old.symbol}".rstrip(), "red")
        )


def _outdented(code: str) -> str:
    """A span starts after its first line's indent, which its other lines still have."""
    first, _, rest = code.expandtabs(4).partition("\n")
    rows = textwrap.dedent(rest).split("\n") if rest else []
    is_body = first.rstrip().endswith((":", "(", "[", "{")) and not any(
        row.startswith((")", "]", "}")) for row in rows
    )
    return "\n".join([first, *("    " * is_body + row for row in rows)])


def _paired(before: Sequence[Pinned], after: Sequence[Pinned]) -> dict[int, Pinned]:
    """The old side that each new one continues. A part of a definition does not continue the whole."""
    pairs: dict[int, Pinned] = {}
    tests: tuple[Callable[[Pinned, Pinned], bool], ...] = (
        lambda old, new: (old.symbol, old.text) == (new.symbol, new.text),
        lambda old, new: old.symbol == new.symbol,
        lambda old, new: old.role == "doc" or new.text not in old.text,
    )
    for fits in tests:
        for index, new in enumerate(after):
            free = (old for old in before if old.role == new.role and old not in pairs.values())
            if index not in pairs and (old := next((old for old in free if fits(old, new)), None)):
                pairs[index] = old
    return pairs
