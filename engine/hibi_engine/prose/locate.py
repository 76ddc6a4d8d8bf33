"""Find a doc side again: as it was, or else edited, and never in a lookalike."""

from .. import thresholds as limit
from ..formats.patterns import lazy
from ..model import Candidate, Located, Side, Span
from ..text import WORD, Text, digest
from .changes import hidden_changes
from .context import Place
from .duplicates import best_placed, best_share
from .edited import Edit, at_old_place, best_edit
from .fuzzy import nearest, similarity
from .page import Page, Run, form_of, span_of
from .recorded import Recorded, digest_of
from .sections import has_left_its_section, section_fit
from .vocabulary import terms
from .wording import is_reversed

_SIBLINGS = 8
_NUMBER = lazy(r"\d++(?:[.,]\d++)*+")
_SAME_WORDS = 0.99  # the score of a sentence that has only a new lead-in, header or detail


def locate(side: Side, text: Text, elsewhere: bool = False) -> Located | None:
    page, recorded = text.derive(Page), Recorded(side)
    place = Place(page, recorded.quote, side.inline_id)
    copies = recorded.copies(page)
    best = best_placed(side, place, copies)
    if len(best) > 1:
        best = [run for run in best if not hidden_changes(recorded, place, run)] or best
    if best and elsewhere and not _travelled(recorded, place, best):
        best = []
    if not best or not (elsewhere or _is_settled(side, place, best)):
        edit = best_edit(recorded, place, copies, elsewhere)
        if edit and (not best or _displaces(side, place, edit, best[0])):
            if side.hints.copies or not recorded.is_copy(page, edit.run):
                return _edited(page, recorded, edit)
            best = [edit.run]
    return _as_it_was(recorded, place, best, elsewhere) if best else None


def candidates(side: Side, text: Text) -> list[Candidate]:
    page, recorded = text.derive(Page), Recorded(side)
    found = at_old_place(recorded, Place(page, recorded.quote, side.inline_id))
    found |= nearest(page, recorded.form) | dict.fromkeys(recorded.copies(page), 1.0)
    best = sorted(found, key=lambda run: (-found[run], abs(run[0].start - recorded.start)))
    return [Candidate(found[run], span_of(run)) for run in best[: limit.MAX_CANDIDATES]]


def clues(side: Side) -> frozenset[str]:
    # A word has to be in both: link targets may change, and markup may split a word.
    recorded = Recorded(side)
    return frozenset(WORD.findall(recorded.form)) & frozenset(WORD.findall(recorded.quote.exact))


def _as_it_was(recorded: Recorded, place: Place, best: list[Run], elsewhere: bool) -> Located:
    """The first of the runs has the recorded words. What it is part of, or is read with, may have changed."""
    page, run = place.page, best[0]
    span, marked = span_of(run), bool(place.marked(best))
    item = page.whole(run) if recorded.is_list_item and run[0].kind == "list-item" else run
    if not all(piece.is_tag for piece in {*item} - {*run}):
        score = similarity(recorded.form, form_of(item))
        return _edited(page, recorded, Edit(item, score, place.fit(span_of(item)), marked))
    scores = {"text-quote": 1.0}
    if not elsewhere and _stayed(page, recorded, span):
        scores["text-position"] = 1.0
    if marked:
        scores["inline-id"] = 1.0
    rivals = tuple(map(span_of, best[1:]))
    if changes := hidden_changes(recorded, place, run):
        content = digest(digest_of(page, run), *(change.new for change in changes))
        return Located(span, False, content, scores | {"text-quote": _SAME_WORDS}, rivals)
    return Located(span, True, digest_of(page, run), scores, rivals)


def _travelled(recorded: Recorded, place: Place, copies: list[Run]) -> bool:
    """Whether a copy in another file is no coincidence: it is long, or has a neighbour or the inline id."""
    if len(recorded.form.encode()) >= limit.MIN_TRAVELLING_CHARS:
        return True
    return bool(place.marked(copies)) or place.fit(span_of(copies[0])).sides > 0


def _is_settled(side: Side, place: Place, copies: list[Run]) -> bool:
    """Whether a copy is so clearly where the sentence stood that there is no need to look for an edit."""
    span = span_of(copies[0])
    if place.marked(copies):
        return True
    if has_left_its_section(side, place.page, copies[0]):
        return False
    if place.is_untouched(span):
        return bool(side.hints.section) or _is_near(side, place.page, span)
    # A copy put in beside the sentence takes over one of its neighbours, so one alone proves nothing.
    return place.fit(span).exact and _has_its_context(side, place, span)


def _has_its_context(side: Side, place: Place, span: Span) -> bool:
    """Whether most of the context is intact, and more than any duplicate had."""
    return place.likeness(span) - best_share(side) > limit.SETTLED_CONTEXT and place.fit(span).before > 0


def _is_near(side: Side, page: Page, span: Span) -> bool:
    return not side.position or abs(page.unbannered(span[0]) - side.position[0]) <= limit.CONTEXT_CHARS


def _displaces(side: Side, place: Place, edit: Edit, copy: Run) -> bool:
    """Whether an edit where the sentence stood outweighs a copy of its old words somewhere else."""
    if edit.marked:
        return True
    if not edit.was_there and _took_its_place(side, place, edit, copy):
        return True
    copied, edited = span_of(copy), span_of(edit.run)
    if _has_its_context(side, place, copied):
        return False
    if place.likeness(edited) <= place.likeness(copied) or edit.similarity < limit.POSITION_SIMILARITY:
        return False
    if min(edit.fit) >= limit.CONTEXT_SIMILARITY:
        # A new section cut to the same pattern has like neighbours too, but the old one kept its own.
        kept = any(ours == 1 > theirs for ours, theirs in zip(place.fit(copied), edit.fit, strict=True))
        return not kept or edit.similarity >= limit.REANCHOR_SIMILARITY
    # With one neighbour only, it may be a new sibling that was put in next to the sentence.
    between = _between(place.page, edit.run, copy)
    apart = len(between) > _SIBLINGS or any(piece.kind == "heading" for piece in between)
    is_lost = place.likeness(copied) < limit.CONTEXT_LEAD
    return apart and is_lost and edit.similarity >= limit.REANCHOR_SIMILARITY


def _took_its_place(side: Side, place: Place, edit: Edit, copy: Run) -> bool:
    """Whether a new, similar sentence has the old one's section or neighbour, and the copy has lost it."""
    page, fit = place.page, place.fit(span_of(copy))
    if "heading" in (copy[0].kind, edit.run[0].kind) or edit.similarity < limit.POSITION_SIMILARITY:
        return False
    if section_fit(side, page, edit.run) > section_fit(side, page, copy):
        return edit.fit.sides > 0 or edit.similarity >= limit.REANCHOR_SIMILARITY
    is_above = edit.run[0].start < copy[0].start
    if edit.similarity < limit.REANCHOR_SIMILARITY:
        return False
    if any(piece.kind == "heading" for piece in _between(page, edit.run, copy)):
        # Sections cut to one pattern all start alike, so there the position has to agree as well.
        has_stayed = _is_near(side, page, span_of(edit.run)) and not _is_near(side, page, span_of(copy))
        return (
            is_above and edit.fit.before == 1 and (not fit.before or (has_stayed and not side.hints.section))
        )
    # Side by side, they may be a sentence and its new sibling.
    has_neighbour = edit.fit.before == 1 > fit.before if is_above else edit.fit.after == 1 > fit.after
    is_edit = (is_above and edit.run[0].kind in ("sentence", "code-block")) or _contradicts(edit.run, copy)
    return has_neighbour and is_edit and not _is_series(page, edit.run, copy)


def _contradicts(edit: Run, copy: Run) -> bool:
    """Whether the two say different things of one subject: only a value, or a negation, tells them apart."""
    old, new = form_of(copy), form_of(edit)
    if edit[0].kind == "table-row":
        return old.partition(" | ")[0] == new.partition(" | ")[0]
    if edit[0].kind not in ("sentence", "list-item"):
        return False
    before, after = old.split(), new.split()
    shared = next((at for at, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), len(before))
    if is_reversed(old, new) and before[0] == after[0]:
        return True
    if _NUMBER.sub("0", old) == _NUMBER.sub("0", new):
        return edit[0].kind == "sentence" or len(before) > 2
    return edit[0].kind == "sentence" and shared >= 3 and before[shared + 1 :] == after[shared + 1 :]


def _is_series(page: Page, edit: Run, copy: Run) -> bool:
    """Whether the page has a third sentence as like the two as they are like each other."""
    old = form_of(copy)
    least = similarity(old, form_of(edit)) - limit.CLEAR_LEAD
    others = (page.pieces[index] for index in page.vocabulary.sharing(terms(old), limit.MAX_LOOKALIKES))
    return any(
        piece not in edit and piece.form != old and similarity(old, piece.form) >= least for piece in others
    )


def _between(page: Page, one: Run, other: Run) -> Run:
    return page.overlapping((min(one[-1].end, other[-1].end), max(one[0].start, other[0].start)))


def _stayed(page: Page, recorded: Recorded, span: Span) -> bool:
    starts = span[0], page.unbannered(span[0])
    return any(abs(start - recorded.start) <= limit.MOVE_TOLERANCE_CHARS for start in starts)


def _edited(page: Page, recorded: Recorded, edit: Edit) -> Located:
    run = page.whole(edit.run) if recorded.form.startswith("<") else edit.run
    span = span_of(run)
    # Once text has shifted, the neighbours are what is left of a position.
    position = max(edit.similarity if _stayed(page, recorded, span) else 0, sum(edit.fit) / 2)
    scores = {"text-quote": edit.similarity, "text-position": round(position, 4)}
    if edit.marked:
        scores["inline-id"] = 1.0
    return Located(span, False, digest_of(page, run), scores)
