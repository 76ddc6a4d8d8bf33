"""What a retirement pins: what its author sees, so that it takes effect only where that is seen."""

from msgspec.structs import replace

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict

from ..snapshot import Snapshot


def as_seen(verdict: Verdict, snapshot: Snapshot) -> tuple[tuple[Side, ...], tuple[Side | bool, ...]]:
    """For `Retire.sides` and `Retire.saw`."""
    findings = (verdict.doc, *verdict.code)
    sides = verdict.event.sides[: len(findings)]
    return sides, tuple(_seen(side, found, snapshot) for side, found in zip(sides, findings, strict=True))


def _seen(side: Side, found: Match, snapshot: Snapshot) -> Side | bool:
    if found.state != "changed" or not found.span or not (text := snapshot.text(found.file)):
        return found.holds
    try:
        seen = anchoring(side.role).repin(side, text, found)
    except HibiError:  # what is left of it is too slight to anchor to, but can still be compared
        seen = Side(side.role, found.file, line=found.line, quote=text.quote(found.span), position=found.span)
    return replace(seen, blob=text.blob)
