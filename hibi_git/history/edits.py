"""What one commit did to a side's span."""

from typing import Literal

from hibi_engine.anchor import anchoring
from hibi_engine.code import symbol_of
from hibi_engine.errors import HibiError
from hibi_engine.model import Role

from ..results import Data
from ..snapshot import Snapshots
from ..standing.carry import Reading

Kind = Literal["added", "changed", "moved", "removed", "ambiguous"]
WHOLE_LINES = 80
CONTEXT_LINES = 3
LEAD_CHARS = 200  # how much of its first and last line a span of code takes along


class SpanEdit(Data):
    role: Role
    change: Kind
    file: str
    line: int | None
    symbol: str
    from_file: str | None  # when the span came from another one
    before: str
    after: str


def span_edit(snapshots: Snapshots, before: Reading | None, after: Reading) -> SpanEdit:
    old, new = (one if one and is_there(snapshots, one) else None for one in (before, after))
    kind: Kind
    if not new:
        kind = "removed"
    elif after.found.state == "ambiguous":
        kind = "ambiguous"
    else:
        kind = "added" if not old else "moved" if old.content[1] == after.content[1] else "changed"
    file = (old if old and kind == "removed" else after).found.file
    return SpanEdit(
        after.side.role,
        kind,
        file,
        after.found.line or None if new else None,
        after.found.renamed or symbol_of(after.side),
        old.found.file if old and old.found.file != file else None,
        *_abridged(_excerpt(snapshots, old), _excerpt(snapshots, new)),
    )


def is_there(snapshots: Snapshots, reading: Reading) -> bool:
    """A parameter that is gone is found at its function's signature."""
    side, found = reading.side, reading.found
    if found.state == "changed" and side.node and side.node.parameter:
        try:
            anchoring(side.role).repin(side, snapshots.text(found.file, reading.blob), found)
        except HibiError:
            return False
    return bool(found.span)


def _abridged(before: str, after: str) -> tuple[str, str]:
    """A long span's unchanged stretches give way to one line, so that a log grows with the changes alone."""
    old, new = before.split("\n"), after.split("\n")
    if min(len(old), len(new)) > WHOLE_LINES:
        from rapidfuzz.distance import Indel

        for tag, i, j, k, m in reversed(Indel.opcodes(old, new).as_list()):
            if tag == "equal" and j - i > 2 * CONTEXT_LINES + 1:
                indent = old[0].removesuffix(old[0].lstrip())
                old[i + CONTEXT_LINES : j - CONTEXT_LINES] = [indent + "..."]
                new[k + CONTEXT_LINES : m - CONTEXT_LINES] = [indent + "..."]
    return "\n".join(old), "\n".join(new)


def _excerpt(snapshots: Snapshots, reading: Reading | None) -> str:
    """A sentence as it is, and code in whole lines, which keep its indent."""
    if not reading or not (span := reading.found.span):
        return ""
    text = snapshots.text(reading.found.file, reading.blob)
    if reading.side.role == "doc":
        return text.slice(span)
    start, end = text.span_of_lines(*text.lines_of(span))
    return text.slice((max(start, span[0] - LEAD_CHARS), min(end, span[1] + LEAD_CHARS)))
