"""`history` in characters."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil

from rich.text import Text

from ...commands.history import HistoryResult
from ...phrases import count
from ..terminal import plain
from . import series
from .canvas import Sheet, duration, tail

HEIGHT = 10
TOP = 10
WIDEST_COLUMN = 12
LEVELS = "▁▂▃▄▅▆▇█", "::==**##"  # from a few claims stale to all
Mark = tuple[str, str]  # a character and its style
Table = Callable[[Sheet, HistoryResult, int], None]  # draws at most so many rows


def draw(sheet: Sheet, result: HistoryResult) -> None:
    sheet.paragraph((result.name, "bold"), "  ", (series.subtitle(result), "dim"))
    tally = [plain((f.value, f"bold {f.color}"), f" {f.label}   ") for f in series.figures(result)]
    sheet.paragraph(*tally)
    names = [sheet.place(document.path, None) for document in result.documents]
    margin = min(max([8, *(Text(name).cell_len for name in names)]), sheet.width // 4 + 4)
    totals = 2 * len(f"{max((one.claims for one in result.documents), default=0)}") + 2
    room = sheet.width - margin - 2 - max(totals, 6)
    if points := series.columns(result, room):
        room = min(room, len(points) * WIDEST_COLUMN)
        spread = [points[column * len(points) // room] for column in range(room)]
        _chart(sheet, result, spread, margin)
        _strips(sheet, result, spread, margin)
    tables(sheet, result, TOP)
    if advice := series.advice(result):
        sheet.line()
        sheet.paragraph((advice, "dim"))


def _chart(sheet: Sheet, result: HistoryResult, points: Sequence[int], margin: int) -> None:
    counts = [(result.points[n].stale, result.points[n].stale + result.points[n].holding) for n in points]
    most = max(1, *(total for _, total in counts))
    height = min(HEIGHT, most)
    stale, holding = (sheet.glyph("█#"), "red"), (sheet.glyph("░."), "green")

    def stack(stale_claims: int, total: int) -> list[Mark]:
        """One stale claim in a thousand shows, and so does one that holds."""
        cells = ceil(total * height / most)
        low = min(max(round(stale_claims * height / most), 1), max(1, cells - (total > stale_claims)))
        low = cells if stale_claims == total else low * bool(stale_claims)
        return [stale] * low + [holding] * (cells - low) + [(" ", "")] * (height - cells)

    stacks = [stack(*pair) for pair in counts]
    sheet.line()
    sheet.line(" " * (margin + 2), holding, " holding   ", stale, " stale")
    for level in reversed(range(height)):
        label = f"{most * (level + 1) // height:,}" if level + 1 in (height, height // 2) else ""
        axis = f"{label:>{margin}} " + sheet.glyph("┤|" if label else "│|")
        sheet.line((axis, "dim"), _run([one[level] for one in stacks]))
    ticks = dict(series.ticks(result, points, len(points)))
    rule = "".join(sheet.glyph("┬+" if column in ticks else "─-") for column in range(len(points)))
    sheet.line((f"{0:>{margin}} {sheet.glyph('└+')}{rule}", "dim"))
    labels = ""
    for column, label in ticks.items():
        labels = labels.ljust(column) + label
    sheet.line(" " * (margin + 2), (labels, "dim"))


def _strips(sheet: Sheet, result: HistoryResult, points: Sequence[int], margin: int) -> None:
    levels = LEVELS[not sheet.unicode]

    def mark(holding: int, stale: int) -> Mark:
        if not stale:
            return (sheet.glyph("·."), "green") if holding else (" ", "")
        return levels[ceil(len(levels) * stale / (holding + stale)) - 1], "yellow" if holding else "red"

    sheet.line()
    legend = "  ", mark(1, 0), (" all hold  ", "dim"), mark(2, 1), (" some stale  ", "dim"), mark(0, 1)
    sheet.line(sheet.cell(("Document", "bold"), margin), *legend, (" all stale", "dim"))
    for one in result.documents:
        stale, holding = one.stale[points[-1]], one.holding[points[-1]]
        sheet.line(
            sheet.cell(tail(sheet.place(one.path, None), margin), margin),
            "  ",
            _run([mark(one.holding[number], one.stale[number]) for number in points]),
            (f" {stale}/{stale + holding}", "red" if stale else "dim"),
        )


def _run(marks: Sequence[Mark]) -> Text:
    runs = groupby(marks, key=lambda mark: mark[1])
    return Text.assemble(*(("".join(char for char, _ in run), style) for style, run in runs))


def tables(sheet: Sheet, result: HistoryResult, most: int) -> None:
    for title, rows in contents(result):
        sheet.line()
        sheet.line((title, "bold"))
        rows(sheet, result, most)


def contents(result: HistoryResult) -> list[tuple[str, Table]]:
    """The tables that have rows, with their titles."""
    every = (
        ("Commits that broke most", breakers, result.breakers),
        ("Stale longest", longest, result.spells),
        ("Left out, because only a resolver can grade them", left_out, result.left_out),
    )
    return [(title, table) for title, table, rows in every if rows]


def breakers(sheet: Sheet, result: HistoryResult, most: int) -> None:
    shown = [(one, result.commits.get(one.commit)) for one in result.breakers[:most]]
    names = min(sheet.width // 6, max(Text(by.author if by else "").cell_len for _, by in shown))
    for one, by in shown:
        claims = count(len(one.claims), "claim").rjust(len(f"{len(shown[0][0].claims):,} claims"))
        about = (f" {by.date[:10]} ", sheet.cell((by.author, "cyan"), names), "  ", by.subject) if by else ()
        sheet.line((claims, "red"), "  ", (one.commit[:8], "yellow"), *about)


def longest(sheet: Sheet, result: HistoryResult, most: int) -> None:
    shown = series.stale_longest(result)[:most]
    places = [sheet.place(claim.doc.file, claim.doc.line) for _, claim in shown]
    width = min(sheet.width // 3, max(Text(place).cell_len for place in places))
    for (spell, claim), place in zip(shown, places, strict=True):
        sheet.line(
            (duration(spell.seconds).rjust(10), "" if spell.until else "red"),
            (" repaired " if spell.until else " so far   ", "dim"),
            ((spell.broken_by or "expired")[:8].ljust(9), "yellow"),
            sheet.cell((tail(place, width), "blue"), width),
            "  ",
            (claim.text, "italic"),
        )


def left_out(sheet: Sheet, result: HistoryResult, most: int) -> None:
    for one in result.left_out[:most]:
        place = sheet.place(one.doc.file, one.doc.line)
        sheet.line("  ", (one.assertion_id, "dim"), "  ", (place, "blue"), "  ", (one.text, "italic"))
    if result.left_out[most:]:
        sheet.line((f"  and {len(result.left_out) - most:,} more", "dim"))
