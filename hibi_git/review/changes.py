"""A span before and after, as a review shows it."""

from collections.abc import Sequence

from msgspec import Struct

from hibi_engine.code import symbol_of
from hibi_engine.model import Match, Side, Span
from hibi_engine.text import Text

from ..record.revising import Spot
from ..snapshot import Snapshot


class CodeChange(Struct, frozen=True):
    """What became of one span."""

    file: str
    line: int | None  # None when it is gone
    symbol: str
    state: str
    before: str
    after: str


def code_change(
    snapshot: Snapshot, side: Side, found: Match, is_lost: bool, chosen: Sequence[Spot] | None
) -> CodeChange:
    """`chosen` is what the user has put in the side's place."""
    name = symbol_of(side) or (side.node.symbol if side.node else "")
    # A parameter that is gone is found at its function's signature.
    is_gone = is_lost and found.state != "ambiguous"
    here = [Spot(found.file, found.span, found.renamed)] if found.span and not is_gone else []
    spots = here if chosen is None else chosen
    if not spots or not (text := snapshot.text(spots[0].file)):
        return CodeChange(side.file, None, name, "gone" if chosen is None else "dropped", recorded(side), "")
    file, span, symbol = spots[0]
    state = "chosen" if chosen else "renamed" if found.renamed else found.state
    return CodeChange(file, text.line_at(span[0]), symbol or name, state, recorded(side), current(text, span))


def recorded(side: Side) -> str:
    return _indent(side.quote.prefix) + side.quote.exact if side.quote else ""


def current(text: Text, span: Span) -> str:
    return _indent(text.quote(span).prefix) + text.slice(span)


def _indent(before: str) -> str:
    """Of the line that a span starts on, so that its first line lines up with the rest."""
    line = before.rpartition("\n")[2]
    return line[: len(line) - len(line.lstrip())]
