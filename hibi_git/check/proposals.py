"""The corrected sentence, when it quotes a value or name that the code has changed."""

from collections.abc import Sequence

from hibi_engine.mentions import bare, occurrences
from hibi_engine.policy import Case

from ..snapshot import Snapshot
from .verdict import Proposal, SideReport


def proposal(case: Case, sides: Sequence[SideReport], snapshot: Snapshot) -> Proposal | None:
    changes = [change for side in sides[1:] for change in side.changes]
    if len(changes) != 1 or changes[0].kind == "edit" or not case.doc.holds or not case.doc.span:
        return None
    old, new = bare(changes[0].old), bare(changes[0].new)
    if len(occurrences(case.event.text, old)) != 1 or not (text := snapshot.text(case.doc.file)):
        return None
    places = occurrences(text.slice(case.doc.span), old)
    if len(places) != 1 or not new or "\n" in new:
        return None
    start = case.doc.span[0] + places[0][0]
    first, last = text.span_of_lines(line := text.line_at(start), line)
    corrected = text.content[first:start] + new + text.content[start + len(old) : last]
    certain = changes[0].kind == "value" and sum(not found.holds for found in case.code) == 1
    return Proposal(case.doc.file, line, text.content[first:last], corrected, certain)
