"""The cells of the tables that several formats have: those drawn with bars, and those of HTML."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..model import Span
from .block import Block, Cell, Row, Table
from .patterns import lazy

_BAR = lazy(r"\\.|\|")
_HEADER_RULE = lazy(r"[ \t\0]*+\n[ \t>]*+(?=[^\n]*?[-=])[-=|:+ \t]++$", re.MULTILINE)
_TABLE_TAG = lazy(r"<(/?)(table|tr|td|th)(?:\s[^<>]*+)?>", re.IGNORECASE)


def cell(text: str, spans: Iterable[Span]) -> Cell:
    """The cell that is written in these spans, without the space around each."""
    trimmed = []
    for start, end in spans:
        written = text[start:end]
        if bare := written.strip(" \t\n\0"):
            first = start + written.index(bare)
            trimmed.append((first, first + len(bare)))
    return Cell(tuple(trimmed), " ".join(" ".join(text[a:b] for a, b in trimmed).replace("\0", "").split()))


def barred_row(text: str, block: Block) -> Row:
    bars = [bar.start() for bar in _BAR.finditer(text, block.start, block.end) if bar[0] == "|"]
    cells = [cell(text, [(a + 1, b)]) for a, b in pairwise([block.start - 1, *bars, block.end])]
    first = 1 if bars and not cells[0].text else 0
    last = -1 if bars and not cells[-1].text else None
    return Row(block.start, block.end, tuple(cells[first:last]))


def barred_table(text: str, block: Block) -> Table:
    rows = [barred_row(text, row) for row in block.children]
    return table(block, rows, bool(_HEADER_RULE.match(text, rows[0].end)))


def table(block: Block, rows: list[Row], has_header: bool) -> Table:
    if rows and has_header:
        return Table(block, rows[0], tuple(rows[1:]))
    return Table(block, None, tuple(rows))


def common_tables(text: str, blocks: list[Block]) -> Iterator[Table]:
    yield from (barred_table(text, block) for block in blocks if block.kind == "table")
    yield from html_tables(text, blocks)


def html_tables(text: str, blocks: list[Block]) -> Iterator[Table]:
    starts = [block for block in blocks if block.kind != "code" and text.startswith("<table", block.start)]
    for block, following in pairwise([*starts, None]):
        assert block
        yield _html_table(text, block, following.start if following else len(text))


def _html_table(text: str, block: Block, limit: int) -> Table:
    rows: list[Row] = []
    cells: list[Cell] = []
    has_header, row_start, cell_start = False, block.start, None
    for tag in _TABLE_TAG.finditer(text, block.start, limit):
        closes, name = tag[1], tag[2].lower()
        if cell_start is not None:
            cells.append(cell(text, [(cell_start, tag.start())]))
        cell_start = tag.end() if name in ("td", "th") and not closes else None
        if not rows and cell_start is not None:
            has_header = name == "th"
        if name in ("tr", "table"):
            if cells:
                rows.append(Row(row_start, tag.start(), tuple(cells)))
            cells, row_start = [], tag.end()
        if name == "table" and closes:
            break
    return table(block, rows, has_header)
