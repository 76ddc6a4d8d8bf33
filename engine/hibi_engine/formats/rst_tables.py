"""The cells of reStructuredText's grid tables, simple tables and `list-table`s."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .block import Block, Row, Table
from .patterns import lazy
from .tables import barred_table, cell, html_tables, table

_RULE_ABOVE = lazy(r"([ \t]*+)([-=+ ]++)")
_HEADER_RULE = lazy(r"[ \t]*+\n[ \t]*+(?:\+=|=[= ]*+\n[ \t]*+\S)")


def tables(text: str, blocks: list[Block]) -> Iterator[Table]:
    for block in blocks:
        if block.kind == "table":
            yield _drawn_table(text, block)
        elif block.kind == "directive" and block.name == "list-table":
            yield _list_table(text, block)
    yield from html_tables(text, blocks)


def _drawn_table(text: str, block: Block) -> Table:
    """A grid or a simple table. The rule above it says where its columns are."""
    first_line = text.rfind("\n", 0, block.start)
    rule_start = text.rfind("\n", 0, max(0, first_line)) + 1
    rule = _RULE_ABOVE.fullmatch(text, rule_start, max(0, first_line))
    if not rule or not rule[2].strip():
        return barred_table(text, block)
    if "+" in rule[2]:
        corners = [column for column, sign in enumerate(rule[0]) if sign == "+"]
        columns = [(left + 1, right) for left, right in pairwise(corners)]
    else:
        columns = list(pairwise([*(run.start() for run in re.finditer(r"[-=]++", rule[0])), len(text)]))
    rows = []
    for row in block.children:
        begin = text.rfind("\n", 0, row.start) + 1
        lines = [line.span() for line in re.compile(r".++").finditer(text, begin, row.end)]
        width = max(end - start for start, end in lines)
        cells = (
            cell(
                text, [(start + left, min(end, start + right)) for start, end in lines if start + left < end]
            )
            for left, right in columns[:width]
        )
        rows.append(Row(row.start, row.end, tuple(cells)))
    return table(block, rows, bool(_HEADER_RULE.match(text, rows[0].end)))


def _list_table(text: str, block: Block) -> Table:
    """Each row is an item that opens with two bullets. Its other cells are the items below it."""
    rows = []
    for item in (item for child in block.children if child.kind == "list" for item in child.children):
        below = [inner for child in item.children if child.kind == "list" for inner in child.children]
        cells = (cell(text, [part.span]) for part in (item, *below))
        rows.append(Row(item.start, (below[-1] if below else item).end, tuple(cells)))
    return table(block, rows, block.options.get("header-rows", "0") != "0")
