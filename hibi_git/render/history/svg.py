"""`history` as a picture."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil, log10

from rich.text import Text

from ...commands.history import HistoryResult
from . import chart, series
from .canvas import Sheet, tail
from .markup import CELL, PADDING, PALETTE, PANEL, ROW, RULE, SANS, as_svg, box, label, picture

CHARACTERS = 124
WIDTH = CHARACTERS * CELL + 2 * PADDING
PLOT_HEIGHT, STRIP, TILE = 190, 16, 66
MOST_COLUMNS, NAME_CHARS, TOP = 360, 34, 5
GREEN, RED, DIM = "#2ea043", "#f85149", PALETTE["dim"]
HEAT = ("#1f5f33", "#8a7a1e", "#c98a1b", "#e2692f", RED)  # from no claim stale to all; each is brighter
SMALL = ' font-size="11"'
CRISP = ' shape-rendering="crispEdges"'
RIGHT = SMALL + ' text-anchor="end"'


class Poster:
    """Drawn from the top down."""

    def __init__(self, result: HistoryResult, blank: Callable[[int], Sheet]) -> None:
        self.result, self.blank = result, blank
        self.shapes: list[str] = []
        self.y = float(PADDING)
        self.points = series.columns(result, MOST_COLUMNS)
        longest = max((Text(tail(one.path, NAME_CHARS)).cell_len for one in result.documents), default=0)
        self.left = PADDING + max(longest, 6) * CELL * 11 / 13 + 14
        self.width = WIDTH - PADDING - 96 - self.left
        self.step = self.width / max(1, len(self.points))

    def draw(self, title: str) -> str:
        result = self.result
        self._heading(title, 22)
        self.shapes.append(label(PADDING, self.y + 6, series.subtitle(result), DIM, f' font-family="{SANS}"'))
        self.y += 24
        self._tiles()
        if self.points:
            self._plot()
            self._strips()
        for heading, table in chart.contents(result):
            self._table(heading, table)
        if advice := series.advice(result):
            (sheet := self.blank(CHARACTERS)).paragraph((advice, "dim"))
            self._rows(sheet)
        return picture(title, WIDTH, self.y + PADDING - 22, "\n".join(self.shapes))

    def _heading(self, text: str, size: int = 15) -> None:
        font = f' font-family="{SANS}" font-size="{size}" font-weight="600"'
        self.shapes.append(label(PADDING, self.y + size, text, more=font))
        self.y += size + 14

    def _legend(self, entries: Sequence[tuple[str, str]]) -> None:
        """At the right end of the last heading."""
        x = self.left + self.width
        for color, text in reversed(entries):
            x -= 14 + (len(text) * 6.7 + 12 if text else 0)
            self.shapes.append(box(x + 12, self.y - 24, 11, 11, color, ' rx="2"'))
            self.shapes += [label(x + 28, self.y - 14.5, text, DIM, SMALL)] * bool(text)

    def _tiles(self) -> None:
        figures = series.figures(self.result)
        step = (WIDTH - 2 * PADDING + 12) / len(figures)
        for number, (value, text, color) in enumerate(figures):
            x, font = PADDING + number * step, f' font-family="{SANS}"'
            self.shapes += [
                box(x, self.y, step - 12, TILE, PANEL, f' rx="8" stroke="{RULE}"'),
                label(x + 16, self.y + 32, value, PALETTE[color], font + ' font-size="24" font-weight="600"'),
                label(x + 16, self.y + 52, text, DIM, font),
            ]
        self.y += TILE + 22

    def _plot(self) -> None:
        self._heading("Claims")
        self._legend([(GREEN, "holding"), (RED, "stale")])
        points = [self.result.points[number] for number in self.points]
        most = max(1, *(point.holding + point.stale for point in points))
        unit = 10 ** max(0, ceil(log10(most / 4)) - 1)
        unit *= next(times for times in (1, 2, 5, 10) if most <= 5 * times * unit)
        floor, scale = self.y + PLOT_HEIGHT, PLOT_HEIGHT / (ceil(most / unit) * unit)
        for level in range(0, most + unit, unit):
            y = floor - level * scale
            self.shapes += [
                box(self.left, y, self.width, 1, RULE),
                label(self.left - 14, y + 4, f"{level:,}", DIM, RIGHT),
            ]
        stale = [floor - point.stale * scale for point in points]
        self._area([floor - (point.stale + point.holding) * scale for point in points], stale, GREEN)
        self._area(stale, [floor] * len(points), RED)
        for column, text in series.ticks(self.result, self.points, int(self.width / 8)):
            x = self.left + column * self.step
            self.shapes += [box(x, floor, 1, 6, DIM), label(x, floor + 19, text, DIM, SMALL)]
        for column, point in enumerate(points):
            hint = f"{point.label} ({point.date[:10]}): {point.holding:,} holding, {point.stale:,} stale"
            area = self.left + column * self.step, self.y, self.step, PLOT_HEIGHT
            self.shapes.append(box(*area, "none", ' pointer-events="all"', hint))
        self.y = floor + 42

    def _area(self, tops: Sequence[float], bottoms: Sequence[float], color: str) -> None:
        edges = [self.left + column * self.step for column in range(len(tops) + 1)]
        upper = "".join(f"V{y:.1f}H{x:.1f}" for y, x in zip(tops, edges[1:], strict=True))
        lower = "".join(f"V{y:.1f}H{x:.1f}" for y, x in zip(bottoms[::-1], edges[-2::-1], strict=True))
        start = f"M{self.left:.1f} {tops[0]:.1f}"
        opacity = 0.42 if color == GREEN else 0.85
        self.shapes.append(f'<path d="{start}{upper}{lower}Z" fill="{color}" opacity="{opacity}"/>')
        if color == GREEN:
            self.shapes.append(f'<path d="{start}{upper}" fill="none" stroke="{color}" stroke-width="1.5"/>')

    def _strips(self) -> None:
        self._heading("Documents")
        self._legend(
            [(HEAT[0], "all hold"), (HEAT[1], ""), (HEAT[2], ""), (HEAT[3], "some stale"), (RED, "all stale")]
        )
        for one in self.result.documents:
            name = label(self.left - 14, self.y + 10, tail(one.path, NAME_CHARS), more=RIGHT)
            self.shapes += [name, box(self.left, self.y, self.width, STRIP - 4, PANEL)]
            x, holding, stale = self.left, 0, 0
            for (holding, stale), run in groupby((one.holding[n], one.stale[n]) for n in self.points):
                width = len(list(run)) * self.step
                if total := holding + stale:
                    color = HEAT[ceil(3 * stale / total) if holding else -1]
                    hint = f"{stale:,} of {total:,} stale"
                    self.shapes.append(box(x, self.y, width + 0.2, STRIP - 4, color, CRISP, hint))
                x += width
            color = PALETTE["red"] if stale else DIM
            self.shapes.append(
                label(WIDTH - PADDING, self.y + 10, f"{stale}/{holding + stale} stale", color, RIGHT)
            )
            self.y += STRIP
        self.y += 18

    def _table(self, title: str, fill: chart.Table) -> None:
        self._heading(title)
        fill(sheet := self.blank(CHARACTERS), self.result, TOP)
        self._rows(sheet)

    def _rows(self, sheet: Sheet) -> None:
        self.shapes.append(as_svg(sheet, PADDING, self.y - 4))
        self.y += len(sheet.rows) * ROW + 16
