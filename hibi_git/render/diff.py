"""A small diff of a span: the lines that differ, with the words that differ highlighted."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from hibi_engine.diff import WordDiff, hunks

from ..console import printable
from ..phrases import count

STYLES = {"-": "red", "+": "green", " ": "dim"}
HIGHLIGHT = "bold reverse"
WORD = re.compile(r"\w+|\S")
RELATED = 0.4  # the share of their text that two blocks must have in common for highlights to help
ROWS_A_LINE = 3


def code_diff(before: str, after: str, width: int, limit: int = 12, context: int = 1) -> list[Text]:
    """Rows of at most `width` cells, each starting with `-`, `+` or a space. An empty text is no span.

    Give whole lines where you can. Each text loses its common indent, so a shifted block is no change.
    """
    old, new = _lines(before), _lines(after)
    runs: list[list[Text]] = []
    shown = 0  # how many of the old lines are dealt with
    found = hunks(old, new)
    for index, (old_start, old_end, new_start, new_end) in enumerate(found):
        if runs and old_start - context > shown:
            runs.append([Text("...")])
        runs.append(_unchanged(old[max(shown, old_start - context) : old_start]))
        runs += _signed(old[old_start:old_end], new[new_start:new_end])
        following = found[index + 1].old_start if index + 1 < len(found) else len(old)
        shown = min(old_end + context, following)
        runs.append(_unchanged(old[old_end:shown]))
    lines, hidden = _shortened(runs, limit)
    rows = [row for line in lines for row in _fitted(line, width, ROWS_A_LINE)]
    if hidden:
        rows.append(Text(f"... {count(hidden, 'more changed line')}"[:width], "dim"))
    return rows


def sentence_diff(before: str, after: str, width: int, limit: int = 8) -> list[Text]:
    """As `code_diff`, for prose: each text is one line, wrapped."""
    old, new = ([printable(" ".join(text.split()))] if text.strip() else [] for text in (before, after))
    runs = _signed(old, new) if old != new else []
    return [row for run in runs for line in run for row in _fitted(line, width, max(2, limit // 2))]


def _lines(text: str) -> list[str]:
    lines = textwrap.dedent(text.expandtabs(4)).strip("\n").split("\n") if text.strip() else []
    return [printable(line.rstrip()) for line in lines]


def _unchanged(lines: Sequence[str]) -> list[Text]:
    return [Text(f"  {line}") for line in lines if line]


def _signed(old: Sequence[str], new: Sequence[str]) -> list[list[Text]]:
    """The removed lines, then the added ones."""
    texts = [Text("\n".join(lines)) for lines in (old, new)]
    if old and new:
        _highlight(*texts)
    return [
        [Text(f"{sign} ").append_text(line) for line in text.split("\n", allow_blank=True)] if lines else []
        for sign, text, lines in zip("-+", texts, (old, new), strict=True)
    ]


def _highlight(old: Text, new: Text) -> None:
    diff = WordDiff(old.plain, new.plain, WORD)
    if diff.kept < RELATED:
        return
    for hunk in diff.hunks:
        for text, (start, end) in zip((old, new), diff.spans(hunk), strict=True):
            for piece in re.finditer(r"\S(.*\S)?", text.plain[start:end]):  # not the indents
                text.stylize(HIGHLIGHT, start + piece.start(), start + piece.end())


def _shortened(runs: list[list[Text]], limit: int) -> tuple[list[Text], int]:
    """At most `limit` lines, and how many changed ones were left out. No long removal hides what came."""
    runs = [run for run in runs if run]
    if sum(map(len, runs)) > limit:  # context goes first, then the ends of the longest runs
        runs = [run for run in runs if not run[0].plain.startswith(" ")]
    cap = limit
    while cap > 1 and sum(min(len(run), cap) for run in runs) > limit:
        cap -= 1
    kept = [line for run in runs for line in run[:cap]][:limit]
    hidden = _changed([line for run in runs for line in run]) - _changed(kept)
    while hidden and kept and not _changed(kept[-1:]):
        kept.pop()
    return kept, hidden


def _changed(lines: Sequence[Text]) -> int:
    return sum(line.plain[0] in "-+" for line in lines)


def _fitted(line: Text, width: int, most: int) -> Iterator[Text]:
    """A long line is folded. If it is still too long, the rows from its first highlight on are shown."""
    sign = line.plain[0]
    style = STYLES.get(sign, "dim")
    if line.cell_len <= width:
        line.style = style
        yield line
        return
    body = line[2:]
    cuts = _cuts(body.plain, max(8, width - 5))
    changed = min((span.start for span in body.spans), default=0)
    first = max(0, min(sum(cut <= changed for cut in cuts) - 2, len(cuts) - 1 - most))
    last = min(first + (most if sign != " " else 1), len(cuts) - 1)
    for index in range(first, last):
        row = Text(f"{sign} ..." if 0 < index == first else f"{sign} ", style)
        row.append_text(body[cuts[index] : cuts[index + 1]])
        row.rstrip()
        if index == last - 1 and last < len(cuts) - 1:
            row.append("...")
        yield row


def _cuts(text: str, width: int) -> list[int]:
    """Where each row starts, and the last one ends. Rows break after a space where there is one."""
    cuts = [0]
    while cuts[-1] < len(text):
        row = text[cuts[-1] : cuts[-1] + width]
        while cell_len(row) > width:
            row = row[:-1]
        space = row.rfind(" ") + 1 if cuts[-1] + len(row) < len(text) else 0
        cuts.append(cuts[-1] + (space if space > len(row) // 2 else len(row)))
    return cuts
