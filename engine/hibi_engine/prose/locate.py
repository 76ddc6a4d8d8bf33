"""Find a doc side again: as it was, or else edited, and never in a look-alike."""

from .. import thresholds as limit
from ..model import Candidate, Side, Sighting, Span
from ..text import WORD, Text
from .copies import Recorded, digest_of
from .edits import Edit, at_old_place, best_edit
from .fuzzy import form_of, nearest, similarity
from .page import Page, Run, span_of
from .patterns import lazy
from .place import Place
from .twins import best_placed, best_share

_SIBLINGS = 8
_NUMBER = lazy(r"\d++")


def locate(side: Side, text: Text, elsewhere: bool = False) -> Sighting | None:
    page, recorded = text.derive(Page), Recorded(side)
    place = Place(page, recorded.quote, side.inline_id)
    copies = recorded.copies(page)
    best = best_placed(side, place, copies)
    if best and elsewhere and not _travelled(recorded, place, best):
        best = []
    if not best or not (elsewhere or _is_settled(side, place, best)):
        edit = best_edit(recorded, place, copies, elsewhere)
        if edit and (not best or _displaces(place, edit, best)):
            if side.hints.copies or not recorded.is_copy(page, edit.run):
                return _edited(page, recorded, edit)
            best = [edit.run]
    if not best:
        return None
    span, marked = span_of(best[0]), bool(place.marked(best))
    if recorded.is_list_item and (item := page.whole(best[0])) != best[0]:
        score = similarity(recorded.form, form_of(item))
        return _edited(page, recorded, Edit(item, score, place.fit(span_of(item)), marked))
    scores = {"text-quote": 1.0}
    if not elsewhere and _stayed(page, recorded, span):
        scores["text-position"] = 1.0
    if marked:
        scores["inline-id"] = 1.0
    return Sighting(span, True, digest_of(page, best[0]), scores, tuple(map(span_of, best[1:])))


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


def _travelled(recorded: Recorded, place: Place, copies: list[Run]) -> bool:
    """A few words in another file are a coincidence, unless a neighbour or the inline id came along."""
    if len(recorded.form.encode()) >= limit.MIN_TRAVELLING_CHARS:
        return True
    return bool(place.marked(copies)) or place.fit(span_of(copies[0])).sides > 0


def _is_settled(side: Side, place: Place, copies: list[Run]) -> bool:
    """Whether a copy is where the sentence stood, beyond the need to look for an edited one."""
    span = span_of(copies[0])
    if place.is_untouched(span) or place.marked(copies):
        return True
    # A copy put in below the sentence takes over what followed it, so that alone proves nothing.
    return place.likeness(span) - best_share(side) > limit.SETTLED_CONTEXT and place.fit(span).before > 0


def _displaces(place: Place, edit: Edit, copies: list[Run]) -> bool:
    """An edit where the sentence stood outweighs a copy of its old words somewhere else."""
    copy, edited = span_of(copies[0]), span_of(edit.run)
    if edit.marked or _heads(place, edit, copies[0]):
        return True
    if place.likeness(edited) <= place.likeness(copy) or edit.similarity < limit.POSITION_SIMILARITY:
        return False
    if min(edit.fit) >= limit.CONTEXT_SIMILARITY:
        # A new section cut to the same pattern has like neighbours too, but the old one kept its own.
        kept = any(ours == 1 > theirs for ours, theirs in zip(place.fit(copy), edit.fit, strict=True))
        return not kept or edit.similarity >= limit.REANCHOR_SIMILARITY
    # With one neighbour only, it may be a new sibling that was put in next to the sentence.
    between = place.page.overlapping((min(copy[1], edited[1]), max(copy[0], edited[0])))
    apart = len(between) > _SIBLINGS or any(piece.kind == "heading" for piece in between)
    return (
        apart and place.likeness(copy) < limit.CONTEXT_LEAD and edit.similarity >= limit.REANCHOR_SIMILARITY
    )


def _heads(place: Place, edit: Edit, copy: Run) -> bool:
    """Whether the edit follows what the sentence followed, and the copy is set apart further down."""
    if edit.fit.before < 1 or edit.was_there or edit.similarity < limit.REANCHOR_SIMILARITY:
        return False
    if copy[0].kind == "heading" or copy[0].start < edit.run[-1].end or place.fit(span_of(copy)).before:
        return False
    between = place.page.overlapping((edit.run[-1].end, copy[0].start))
    if any(piece.kind == "heading" for piece in between):
        return True
    # In one section, only another value marks an edit. A series of such sentences is no more than a list.
    old, new, *others = (_NUMBER.sub("0", form) for form in map(form_of, (copy, edit.run, *zip(between))))
    return copy[0].kind == "sentence" and old == new and bool(others) and old not in others


def _stayed(page: Page, recorded: Recorded, span: Span) -> bool:
    starts = span[0], page.unbannered(span[0])
    return any(abs(start - recorded.start) <= limit.MOVE_TOLERANCE_CHARS for start in starts)


def _edited(page: Page, recorded: Recorded, edit: Edit) -> Sighting:
    span = span_of(edit.run)
    # Once text has shifted, the neighbours are what is left of a position.
    position = max(edit.similarity * _stayed(page, recorded, span), sum(edit.fit) / 2)
    scores = {"text-quote": edit.similarity, "text-position": round(position, 4)}
    if edit.marked:
        scores["inline-id"] = 1.0
    return Sighting(span, False, digest_of(page, edit.run), scores)
