"""What a change means for the sentence: the terms of it that were touched, and how to correct it."""

from collections.abc import Sequence

from hibi_engine.mentions import bare, is_marked, mentioned, occurrences, quoted, touched
from hibi_engine.model import Change, Match
from hibi_engine.policy import Verdict

from ..snapshot import Snapshot
from .rows import Proposal, SideReport


def mentions(verdict: Verdict, sides: Sequence[SideReport], snapshot: Snapshot) -> tuple[list[str], str]:
    """The sentence's names and values that the change touches, and a note that says so."""
    sentence = verdict.event.text
    if terms := mentioned(sentence, (change for side in sides[1:] for change in side.changes)):
        return terms, f"the sentence quotes the old value: {', '.join(terms)}"
    for side, found, report in zip(verdict.event.sides[1:], verdict.code, sides[1:], strict=False):
        if side.quote and found.state in ("changed", "orphaned"):
            pinned = side.node.parameter if side.node else ""
            named = touched(sentence, report.changes, side.quote.exact, _code(found, snapshot))
            # Every sentence about a function may name it, so that tells nothing while the function is there.
            own = side.node.symbol.split(".") if side.node and found.span and not found.renamed else ()
            subjects = {change.subject for change in report.changes if change.kind == "value"}
            named = [term for term in named if term not in own or term in subjects]
            terms += [pinned] if pinned and occurrences(sentence, pinned) else named
    terms = list(dict.fromkeys(terms))
    return terms, f"the change touches what the sentence names: {', '.join(terms)}"


def proposal(verdict: Verdict, sides: Sequence[SideReport], snapshot: Snapshot) -> Proposal | None:
    """The line of the sentence that quotes an old value or name, with the new one in its place."""
    if not verdict.doc.holds or not verdict.doc.span or not (text := snapshot.text(verdict.doc.file)):
        return None
    changes = [change for side in sides[1:] for change in side.changes]
    written, offset = text.slice(verdict.doc.span), verdict.doc.span[0]
    edits = {(span, new): change for change in changes for span, new in quoted(written, change)}
    # A name means one thing wherever it stands. Two of one number may mean two.
    is_rename = len({(c.kind, c.old, c.new) for c in edits.values()}) == 1 and all(
        change.kind == "name" for change in edits.values()
    )
    lines = {text.line_at(offset + span[0]) for span, _ in edits}
    if len(lines) != 1 or (len(edits) > 1 and not is_rename) or any(not n or "\n" in n for _, n in edits):
        return None
    first, last = text.span_of_lines(line := lines.pop(), line)
    corrected = text.content[first:last]
    for (start, end), new in sorted(edits, reverse=True):
        corrected = corrected[: offset + start - first] + new + corrected[offset + end - first :]
    ((span, _), change), *_ = edits.items()
    certain = len(changes) == 1 and _is_certain(verdict, change, snapshot)
    in_words = written[span[0] : span[1]].lower() != bare(change.old).lower() and written[span[0]].isalpha()
    certain = certain and (not in_words or is_marked(written, span))
    return Proposal(verdict.doc.file, line, text.content[first:last], corrected, certain)


def has_value(verdict: Verdict, literal: str, snapshot: Snapshot) -> bool:
    """Whether the code that the claim rests on has the literal now."""
    return any(occurrences(_code(found, snapshot), bare(literal)) for found in verdict.code)


def _is_certain(verdict: Verdict, change: Change, snapshot: Snapshot) -> bool:
    """If the old value is still in the code, the sentence may be about that one."""
    alone = sum(not found.holds for found in verdict.code) == 1
    return change.kind == "value" and alone and not has_value(verdict, change.old, snapshot)


def _code(found: Match, snapshot: Snapshot) -> str:
    text = found.span and snapshot.text(found.file)
    return text.slice(found.span) if text and found.span else ""
