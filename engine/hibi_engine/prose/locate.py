"""Find a doc side again: as it was, or else edited, and never in a look-alike."""

from typing import NamedTuple

from .. import thresholds as limit
from ..model import Candidate, Side, Sighting
from ..text import WORD, Text
from .copies import Recorded, digest_of, occurrences
from .page import Page, Run, span_of
from .place import Fit, Place
from .resemble import form_of, resembling, shared_words, similarity

MOST_TWINS = 16  # a side counts the other copies in its own file up to here
_DISTINCTIVE_CHARS = 20


class Edit(NamedTuple):
    run: Run
    similarity: float
    fit: Fit
    marked: bool

    @property
    def merit(self) -> float:
        return self.similarity + (sum(self.fit) + self.marked) / 4


def locate(side: Side, text: Text, elsewhere: bool = False) -> Sighting | None:
    page, recorded = text.derive(Page), Recorded(side)
    place = Place(page, recorded.quote, side.inline_id)
    copies = recorded.copies(page)
    twins = side.twins.count(side.file)
    # When one of several copies has gone, it may be this one: a survivor has to prove its place.
    doubtful = twins > 0 and (len(copies) <= twins or twins >= MOST_TWINS)
    best = best_placed(place, copies, doubtful)
    in_place = best and (place.is_untouched(span_of(best[0])) or place.fit(span_of(best[0])).sides > 0)
    edit = None if in_place or (best and elsewhere) else best_edit(recorded, place, copies, elsewhere)
    if edit and (not best or _displaces(edit, place.marked(best))):
        equivalent = not twins and recorded.is_copy(page, edit.run)
        if not equivalent:
            return _edited(page, recorded, edit)
        best = [edit.run]
    if not best:
        return None
    span, scores = span_of(best[0]), {"text-quote": 1.0}
    if abs(span[0] - recorded.start) <= limit.MOVE_TOLERANCE_CHARS and not elsewhere:
        scores["text-position"] = 1.0
    if place.marked(best):
        scores["inline-id"] = 1.0
    return Sighting(span, True, digest_of(page, best[0]), scores, tuple(map(span_of, best[1:])))


def best_placed(place: Place, copies: list[Run], doubtful: bool = False) -> list[Run]:
    """The copies that context and inline id cannot tell apart at the top."""
    if len(copies) <= 1 and not doubtful:
        return copies
    fits = {run: place.fit(span_of(run)) for run in copies}
    if exact := [run for run in copies if fits[run].exact]:
        marked = place.marked(exact)
        return [marked] if marked else exact
    if marked := place.marked(copies):
        return [marked] if not doubtful or fits[marked].sides else []
    top = max(map(sum, fits.values()), default=0)
    return [] if doubtful else [run for run in copies if sum(fits[run]) == top]


def best_edit(recorded: Recorded, place: Place, copies: list[Run], elsewhere: bool) -> Edit | None:
    page = place.page
    if not recorded.form:
        return None
    found = resembling(page, recorded.form)
    if not elsewhere:
        found |= {run: similarity(recorded.form, run[0].form) for run in _at_old_place(recorded, place)}
    taken = {piece for run in copies for piece in run}
    runs = [run for run in found if taken.isdisjoint(run)]
    marked = place.marked(sorted(runs, key=lambda run: -found[run])[:1])
    edits = [Edit(run, found[run], place.fit(span_of(run)), run == marked) for run in runs]
    edits.sort(key=lambda edit: (-edit.merit, abs(edit.run[0].start - recorded.start)))
    if elsewhere:
        return _clear_edit(recorded, edits)
    plausible = (edit for edit in edits if _plausible(recorded, edit))
    return next((edit for edit in plausible if not place.is_sibling(edit.run, edit.fit)), None)


def candidates(side: Side, text: Text) -> list[Candidate]:
    page, recorded = text.derive(Page), Recorded(side)
    found = resembling(page, recorded.form) | dict.fromkeys(recorded.copies(page), 1.0)
    for run in _at_old_place(recorded, Place(page, recorded.quote, side.inline_id)):
        found.setdefault(run, similarity(recorded.form, run[0].form))
    best = sorted(found, key=lambda run: (-found[run], abs(run[0].start - recorded.start)))[:5]
    return [Candidate(found[run], span_of(run)) for run in best]


def clues(side: Side) -> frozenset[str]:
    # A word has to be in both: link targets may change, and markup may split a word.
    recorded = Recorded(side)
    return frozenset(WORD.findall(recorded.form)) & frozenset(WORD.findall(recorded.quote.exact))


def _at_old_place(recorded: Recorded, place: Place) -> list[Run]:
    """What now lies at the old position, next to the old neighbours, or at the inline id."""
    page, (prefix, suffix) = place.page, (recorded.quote.prefix, recorded.quote.suffix)
    offsets = [recorded.start, *(place.marker or ())]
    for context, shift in ((prefix, len(prefix)), (suffix, 0)):
        hits = occurrences(page.unwrapped, context.replace("\n", " ")) if context.strip() else ()
        offsets += [hit + shift for hit, _ in zip(hits, range(3), strict=False)]
    return [(piece,) for offset in offsets for piece in page.overlapping((offset - 8, offset + 8))]


def _plausible(recorded: Recorded, edit: Edit) -> bool:
    form, support = form_of(edit.run), max(edit.fit.sides, 2 * edit.marked)
    if recorded.form in form and (support or len(recorded.form) >= _DISTINCTIVE_CHARS):
        return True
    # Unrelated sentences share about four letters in ten, so a weak likeness must be one of words too.
    related = edit.similarity >= limit.EDIT_SIMILARITY[0] or shared_words(recorded.form, form) >= 0.3
    return related and edit.similarity >= limit.EDIT_SIMILARITY[support]


def _clear_edit(recorded: Recorded, edits: list[Edit]) -> Edit | None:
    close = [edit for edit in edits if edit.similarity >= limit.REANCHOR_SIMILARITY]
    if not close or (len(recorded.form) < _DISTINCTIVE_CHARS and not close[0].fit.sides):
        return None
    rivals = [edit for edit in close[1:] if set(edit.run).isdisjoint(close[0].run)]
    return None if rivals and close[0].merit - rivals[0].merit < 0.05 else close[0]


def _displaces(edit: Edit, marked_copy: Run | None) -> bool:
    """An edit where the sentence stood outweighs a copy of its old words somewhere else."""
    in_place = edit.marked or edit.fit.sides == 2
    return not marked_copy and in_place and edit.similarity >= limit.POSITION_SIMILARITY


def _edited(page: Page, recorded: Recorded, edit: Edit) -> Sighting:
    span = span_of(edit.run)
    # Once text has shifted, the neighbours are what is left of a position.
    stayed = abs(span[0] - recorded.start) <= limit.MOVE_TOLERANCE_CHARS
    position = max(edit.similarity * stayed, sum(edit.fit) / 2)
    scores = {"text-quote": edit.similarity, "text-position": round(position, 4)}
    return Sighting(span, False, digest_of(page, edit.run), scores | ({"inline-id": 1.0} if edit.marked else {}))
