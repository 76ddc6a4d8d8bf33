"""A table's row is read with the headers of its columns."""

from bisect import bisect_right

from ..formats import Row, Table
from ..formats.tables import barred_row
from .context import Place
from .page import Page, Run, span_of
from .recorded import Recorded
from .wording import is_same


def headers(page: Page, run: Run) -> tuple[str, ...]:
    """Those over the cells that the run has text in. Empty if it is no row, or takes in the header."""
    start, end = span_of(run)
    tables = page.document.tables
    at = bisect_right(tables, start, key=lambda table: table.block.start)
    table = tables[at - 1] if at else None
    if not table or not table.header or not (row := _row_at(table, start, end)):
        return ()
    return tuple(
        " ".join(filter(None, map(page.form_of, header.spans)))
        for header, cell in zip(table.header.cells, row.cells, strict=False)
        if any(first < end and start < last for first, last in cell.spans)
    )


def new_headers(recorded: Recorded, place: Place, run: Run) -> tuple[str, str] | None:
    """The old headers and the new, if they differ in more than spelling."""
    old = recorded.side.hints.columns
    if not recorded.side.hints.section and place.fit(span_of(run)).before < 1:
        old = _last_headers(recorded)
    now = headers(place.page, run) if old else ()
    if not now:
        return None
    if not recorded.side.hints.section:
        now = _all_headers(place.page, run)[-len(old) :]
    is_swap = any(new != was and new in old for was, new in zip(old, now, strict=False))
    if len(old) == len(now) and not is_swap and all(map(is_same, old, now)):
        return None
    return " | ".join(old), " | ".join(now)


def _row_at(table: Table, start: int, end: int) -> Row | None:
    at = bisect_right(table.rows, start, key=lambda row: row.end - 1)
    if at == len(table.rows) or (table.header and start < table.header.end):
        return None
    return table.rows[at] if table.rows[at].start < end else None


def _all_headers(page: Page, run: Run) -> tuple[str, ...]:
    tables = page.document.tables
    header = tables[bisect_right(tables, run[0].start, key=lambda table: table.block.start) - 1].header
    return tuple(" ".join(map(page.form_of, cell.spans)) for cell in header.cells) if header else ()


def _last_headers(recorded: Recorded) -> tuple[str, ...]:
    """For a side that recorded no headers: the last ones, if the text just before its quote has any."""
    page = recorded.excerpt
    table = next(iter(page.document.tables), None)
    if not recorded.run or not table or not table.header or table.header.end > recorded.run[0].start:
        return ()
    first = table.block.children[0] if table.block.kind == "table" else None
    if not first or "|" not in page.document.text(first):
        return ()
    cells = barred_row(page.shown, first).cells
    if recorded.is_cut(first):
        cells = cells[1:]
    return tuple(" ".join(map(page.form_of, cell.spans)) for cell in cells)
