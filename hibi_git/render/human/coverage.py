"""The result of `hibi coverage`, for a person."""

from math import floor
from typing import TYPE_CHECKING

from ...phrases import count, shorten
from .. import Output
from ..terminal import Terminal, plain

if TYPE_CHECKING:
    from ...commands.coverage import CoverageResult, Tally


BAR_CELLS = 10


def show_coverage(result: "CoverageResult", output: Output) -> None:
    screen = Terminal(output)
    if len(result.documents) == 1 or output.explain:
        _regions(screen, result)
    else:
        _documents(screen, result)
    total = result.summary
    screen.line(
        (f"{total.covered:,} of {count(total.regions, 'region')} covered ({_percent(total)})", "bold"),
        f" in {count(len(result.documents), 'document')}",
        f"; {total.with_facts:,} more with facts that the code settles" if total.with_facts else "",
    )
    if output.hints and total.uncovered:
        several = len(result.documents) > 1 and not output.explain
        aim = "To see a document's sentences" if several else "To find sentences worth anchoring"
        screen.line((f"  {aim}: ", "dim"), ("hibi coverage --doc PATH" if several else "hibi scan", "cyan"))


def _regions(screen: Terminal, result: "CoverageResult") -> None:
    places = [screen.output.place(region.doc, region.line) for region in result.regions]
    width = max(map(len, places), default=0)
    for region, place in zip(result.regions, places, strict=True):
        sign = screen.sign("clean") if region.covered else ("·" if screen.unicode else "-", "dim")
        if region.facts and not region.covered:
            sign = ("=", "cyan")
        row = plain(sign, " ", (place.ljust(width), "blue"), "  ")
        text = shorten(region.text, max(24, screen.console.width - row.cell_len))
        screen.line(row, (text, "bold" if region.kind == "heading" else "" if region.covered else "dim"))


def _documents(screen: Terminal, result: "CoverageResult") -> None:
    full, empty = "█░" if screen.unicode else "#."
    width = len(f"{max((row.regions for row in result.documents), default=0):,}")
    for row in (row for row in result.documents if row.regions):
        cells = floor(row.coverage_ratio * BAR_CELLS)
        screen.line(
            (full * cells, "green"),
            (empty * (BAR_CELLS - cells), "dim"),
            f" {_percent(row):>4}  {row.covered:>{width},} of {row.regions:>{width},}  ",
            screen.output.place(row.path),
        )


def _percent(tally: "Tally") -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * tally.covered // tally.regions if tally.regions else 100}%"
