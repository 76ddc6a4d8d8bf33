"""What a change means for the sentence: the terms of it that were touched, and how to correct it."""

from collections.abc import Sequence

from hibi_engine.corrections import correct
from hibi_engine.mentions import in_plain_words, mentioned, misquoted, quoted, touched, values_of
from hibi_engine.model import Change, Match, Side, Span
from hibi_engine.path_kinds import is_about_the_past, is_generated
from hibi_engine.policy import Verdict
from hibi_engine.prose.page import Page
from hibi_engine.text import Text
from hibi_engine.values import bare, occurrences

from ..snapshot import Snapshot
from .rows import Proposal, SideReport

# Parts of a constant's name that do not say what it is for.
VAGUE_WORDS = frozenset(("default", "max", "min", "num", "the", "value", "self", "this"))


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
            revalued = {change.name for change in report.changes if change.kind == "value"}
            named = [term for term in named if term not in own or term in revalued]
            terms += [pinned] if pinned and occurrences(sentence, pinned) else named
    terms = list(dict.fromkeys(terms))
    return terms, f"the change touches what the sentence names: {', '.join(terms)}"


def misquotes(attested: str, sentence: str, sides: Sequence[SideReport]) -> bool:
    """Whether `reanchor` would refuse the sentence."""
    changes = (change for side in sides if side.role == "code" for change in side.changes)
    return any(misquoted(attested, sentence, change) for change in changes)


def proposal(verdict: Verdict, sides: Sequence[SideReport], snapshot: Snapshot) -> Proposal | None:
    """The correction of a claim's sentence, if it quotes an old value or name."""
    text, span = snapshot.text(verdict.doc.file), verdict.doc.span
    if not (verdict.doc.holds and span and text):
        return None
    changes = [change for side in sides[1:] for change in side.changes]
    found = corrected_line(text, span, changes)
    if found and len(changes) == 1 and _is_the_only_value(verdict, changes[0], snapshot):
        found.certain = _only_states(text, span, changes[0])
    return found


def corrected_line(text: Text, sentence: Span, changes: Sequence[Change]) -> Proposal | None:
    """The line of the sentence that quotes an old value or name, with the new one in its place."""
    written, offset = text.slice(sentence), sentence[0]
    edits = {(span, new): change for change in changes for span, new in quoted(written, change)}
    # A name means one thing wherever it stands. Two of one number may mean two.
    causes = {(change.kind, change.old, change.new) for change in edits.values()}
    is_rename = len(causes) == 1 and all(change.kind == "name" for change in edits.values())
    lines = {text.line_at(offset + span[0]) for span, _ in edits}
    if len(lines) != 1 or (len(edits) > 1 and not is_rename):
        return None
    if any(not new or "\n" in new for _, new in edits):
        return None
    (line,) = lines
    first, last = text.span_of_lines(line, line)
    corrected = text.content[first:last]
    for (start, end), new in sorted(edits, reverse=True):
        corrected = corrected[: offset + start - first] + new + corrected[offset + end - first :]
    return Proposal(text.path, line, text.content[first:last], corrected, certain=False)


def _is_the_only_value(verdict: Verdict, change: Change, snapshot: Snapshot) -> bool:
    """Whether the sentence can only be about the value that changed, and not another that equals it."""
    pairs = zip(verdict.event.sides[1:], verdict.code, strict=True)
    stale = [side for side, found in pairs if not found.holds]
    if change.kind != "value" or len(stale) != 1:
        return False
    if any(occurrences(_code(found, snapshot), bare(change.old)) for found in verdict.code):
        return False
    is_alone = len(verdict.code) == 1 and is_one_literal(stale[0])
    return is_alone or _is_named_in(verdict.event.text, change.name)


def is_one_literal(side: Side) -> bool:
    """Whether the side pins one line with one value, as that of a constant or a parameter does."""
    is_one_line = side.quote is not None and "\n" not in side.quote.exact.strip()
    return is_one_line and (side.values is None or len(side.values.literals) == 1)


def _is_named_in(sentence: str, name: str) -> bool:
    """Whether the sentence has each telling word of the name: "retries" for `MAX_RETRIES`."""
    words, said = set(in_plain_words(name).split()) - VAGUE_WORDS, in_plain_words(sentence)
    return bool(words) and all(f" {word} " in said for word in words)


def _only_states(text: Text, span: Span, change: Change) -> bool:
    """The whole sentence counts, also where the claim pins a part of it."""
    if is_generated(text.content) or is_about_the_past(text.path, text.content):
        return False  # the edit would be overwritten, or would rewrite history
    page = text.derive(Page)
    pieces = page.overlapping(span)
    if len(pieces) != 1 or pieces[0].kind == "code-block":
        return False
    (piece,) = pieces
    following = page.shown[piece.end : page.pieces_of(piece.block)[-1].end]
    correction = correct(page.shown[piece.start : piece.end], *values_of(change), following)
    return correction is not None and correction.certain


def _code(found: Match, snapshot: Snapshot) -> str:
    text = found.span and snapshot.text(found.file)
    return text.slice(found.span) if text and found.span else ""
