"""Markdown, for a job summary or a comment on a pull request.

Users' text goes only into code spans and fences. A backslash would not stop a forge from making
links, mentions and emoji of it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from hibi_engine.diff import hunks

from ..check.events import Pinned
from ..check.rows import LedgerChange
from ..commands.check import CheckResult, DocumentSummary
from ..console import printable
from ..phrases import shorten
from . import Output
from .annotations import SENTENCE_CHARS, Annotation, of_check, place, print_in_utf8
from .findings import of_scan, scan_tally
from .since import of_since
from .wording import tally

if TYPE_CHECKING:
    from ..commands.scan import ScanResult

SECTION_CHARS = 20_000  # three of them fit the 65,536 characters of a comment on GitHub
DIFF_LINES = 12
LINE_CHARS = 1_000
_SIGNS = {"error": "❌", "warning": "⚠️"}


def show_check(result: CheckResult, output: Output) -> None:
    write(of_since(result) + of_check(result), tally(result.summary, result.since))
    if result.since and (old := result.since.preexisting):
        print(f"Left out: {old:,} that needed attention before.\n")
    if result.overview:
        print("### Documents\n")
        _section([_document(row) for row in result.overview])
    if result.since and result.since.changes:
        print("### Changes to the ledger\n")
        retired_first = sorted(result.since.changes, key=lambda change: change.change, reverse=True)
        _section(["\n\n".join(_change(change)) for change in retired_first])


def show_scan(result: "ScanResult", output: Output) -> None:
    write(of_scan(result), scan_tally(result))


def write(annotations: Sequence[Annotation], summary: str) -> None:
    """`summary` is hibi's own words."""
    print_in_utf8()
    print(f"## hibi: {summary}\n")
    _section(["\n\n".join(_annotation(one)) for one in annotations])


def code(text: str) -> str:
    line = printable(text[:LINE_CHARS]).strip()
    ticks, pad = _ticks(line, 1), " " if "`" in line else ""
    return f"{ticks}{pad}{line}{pad}{ticks}" if line else ""


def _fence(language: str, rows: Iterable[str]) -> str:
    body = "\n".join(printable(row[:LINE_CHARS].expandtabs(4)) for row in rows)
    ticks = _ticks(body, 3)
    return f"{ticks}{language}\n{body}\n{ticks}"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _section(blocks: Sequence[str]) -> None:
    room = SECTION_CHARS
    for shown, block in enumerate(blocks):
        if (room := room - len(block) - 2) < 0 and shown:
            print(f"And {len(blocks) - shown:,} more, which `--format human` lists.\n")
            break
        print(f"{block}\n")


def _annotation(one: Annotation) -> Iterator[str]:
    yield f"### {_SIGNS[one.level]} {code(place(one.file, one.line))}: {one.title}"
    yield f"> {code(one.sentence)}"
    facts = [f"- {code(place(remark.file, remark.line))}: {code(remark.text)}" for remark in one.code]
    if facts := facts + [f"- {code(note)}" for note in one.notes]:
        yield "\n".join(facts)
    if fix := one.proposal:
        yield f"Suggestion for {code(place(fix.file, fix.line))}:"
        yield _fence("diff", (f"-{fix.old}", f"+{fix.new}"))
    if one.remedies:
        titles: dict[str, list[str]] = {}
        for title, command in one.remedies:
            titles.setdefault(command, []).append(f"# {title}")
        yield _fence("sh", (row for command, comments in titles.items() for row in (*comments, command)))


def _document(row: DocumentSummary) -> str:
    lifecycle = "" if row.lifecycle == "active" else f"; {row.lifecycle}"
    return f"- {code(row.path)}: {tally(row.summary)}{lifecycle}"


def _change(change: LedgerChange) -> Iterator[str]:
    before, after = change.before, change.after
    yield f"**{change.change.capitalize()}** {code(change.assertion_id)} by {code(after.author)}"
    if sentence := after.text or (before and before.text):
        yield f"> {code(shorten(sentence, SENTENCE_CHARS))}"
    if after.reason:
        yield f"Reason: {code(after.reason)}"
    if before and before.terms and after.terms:
        for name in ("enforcement", "trust", "ttl", "verifiers"):
            was, now = (_term(getattr(terms, name)) for terms in (before.terms, after.terms))
            if was != now:
                yield f"Its {name} went from {code(was)} to {code(now)}."
    pairs = zip_longest((before and before.sides) or [], after.sides) if after.sides else ()
    if rows := [row for old, new in pairs for row in _side_diff(old, new)]:
        yield _fence("diff", rows)


def _term(value: object) -> str:
    return (", ".join(one.ref for one in value) if isinstance(value, tuple) else str(value)) or "none"


def _side_diff(old: Pinned | None, new: Pinned | None) -> list[str]:
    """Every row starts with a sign, so that a CI runner takes none for a command."""
    names = [f"{side.file} {side.symbol}".rstrip() for side in (old, new) if side]
    was, now = (side.text.split("\n") if side and side.text else [] for side in (old, new))
    rows = []
    for hunk in hunks(was, now):
        rows += [f"-{row}" for row in was[hunk.old_start : hunk.old_end]]
        rows += [f"+{row}" for row in now[hunk.new_start : hunk.new_end]]
    if old and new and not rows and names[0] == names[1]:
        return []
    heading = " -> ".join(dict.fromkeys(names)) + ("" if new else " (dropped)")
    more = [f"@@ {len(rows) - DIFF_LINES:,} more lines @@"] if len(rows) > DIFF_LINES else []
    return [f"@@ {heading} @@", *rows[:DIFF_LINES], *more]
