"""What a sentence has become, when it is not there as it was."""

from itertools import islice
from typing import NamedTuple

from .. import thresholds as limit
from ..similarity import occurrences
from .context import Fit, Place
from .duplicates import was_there
from .fuzzy import resembling, similarity
from .page import Run, form_of, span_of
from .recorded import Recorded
from .vocabulary import terms

_DISTINCTIVE_CHARS = 20
_NEAR_CHARS = 8  # room for the line ends and markers between two pieces


class Edit(NamedTuple):
    run: Run
    similarity: float
    fit: Fit
    marked: bool
    was_there: bool = False  # when the side was recorded

    @property
    def merit(self) -> float:
        return self.similarity + (sum(self.fit) + self.marked) / 4 - self.was_there


def best_edit(recorded: Recorded, place: Place, copies: list[Run], elsewhere: bool) -> Edit | None:
    """The likeliest new wording. The fewer of its neighbours it has kept, the more alike it must be."""
    if not recorded.form:
        return None
    found = {} if elsewhere else at_old_place(recorded, place)
    edits = _ranked(recorded, place, {r: s for r, s in found.items() if s >= limit.NEAR_EXACT}, copies)
    if edits and edits[0].fit.exact and not edits[0].was_there:
        return edits[0]
    edits = _ranked(recorded, place, found | resembling(place.page, recorded.form), copies)
    for edit in edits:
        if edit.marked or edit.fit.exact:
            proven = True
        elif edit.was_there:
            proven = False
        elif edit.fit.sides:
            proven = _follows_from_place(recorded, place, edit, elsewhere)
        else:
            proven = _stands_out(recorded, place, edit, edits, elsewhere)
        if proven and not place.is_sibling(edit.run, edit.fit):
            return edit
    return None


def at_old_place(recorded: Recorded, place: Place) -> dict[Run, float]:
    """What now lies at the old position, next to the old neighbours, or at the inline id."""
    page, (prefix, suffix) = place.page, (recorded.quote.prefix, recorded.quote.suffix)
    offsets = [recorded.start, *(place.marker or ())]
    for context, shift in ((prefix, len(prefix)), (suffix, 0)):
        hits = occurrences(page.unwrapped, context.replace("\n", " ")) if context.strip() else iter(())
        offsets += [hit + shift for hit, _ in islice(hits, 3)]
    near = (page.overlapping((offset - _NEAR_CHARS, offset + _NEAR_CHARS)) for offset in offsets)
    return {(piece,): similarity(recorded.form, piece.form) for run in near for piece in run}


def _ranked(recorded: Recorded, place: Place, found: dict[Run, float], copies: list[Run]) -> list[Edit]:
    """Those that have enough in common with the recorded text to be an edit of it, best first."""
    taken = {piece for run in copies for piece in run}
    runs = [run for run in found if taken.isdisjoint(run)]
    marked = max(place.beside_marker(runs), key=found.__getitem__, default=None)
    edits = [
        Edit(run, found[run], place.fit(span_of(run)), run is marked, was_there(recorded.side, run))
        for run in runs
        if run is marked or _related(recorded.form, form_of(run), found[run])
    ]
    return sorted(edits, key=lambda edit: (-edit.merit, abs(edit.run[0].start - recorded.start)))


def _related(old: str, new: str, score: float) -> bool:
    if score >= limit.EDIT_SIMILARITY[0] or old in new:
        return True
    if score < limit.EDIT_SIMILARITY[2]:
        return False
    # Unrelated sentences share about four letters in ten, so a weak likeness must be one of words too.
    before, after = terms(old), terms(new)
    return 2 * len(before & after) >= limit.RELATED_WORDS * (len(before) + len(after))


def _follows_from_place(recorded: Recorded, place: Place, edit: Edit, elsewhere: bool) -> bool:
    """Whether an edit that has one or both of the old neighbours is alike enough."""
    needed = limit.EDIT_SIMILARITY[edit.fit.sides - elsewhere]
    if edit.similarity < needed and recorded.form not in form_of(edit.run):
        return False
    # Among sentences cut to one pattern, the neighbours resemble each other as well.
    return _kept(recorded, place, edit) >= limit.KEPT_WORDS[edit.fit.sides]


def _stands_out(recorded: Recorded, place: Place, edit: Edit, edits: list[Edit], elsewhere: bool) -> bool:
    """Whether an edit with neither old neighbour is very like the old text, and more so than any other."""
    distinctive = len(recorded.form) >= _DISTINCTIVE_CHARS
    grown = distinctive and not elsewhere and recorded.form in form_of(edit.run)
    close = edit.similarity >= (
        limit.EDIT_SIMILARITY[0] if distinctive and not elsewhere else limit.REANCHOR_SIMILARITY
    )
    if not (grown or close) or (elsewhere and not distinctive):
        return False
    kept = _kept(recorded, place, edit)
    rivals = (other for other in edits if set(other.run).isdisjoint(edit.run))
    return kept >= limit.KEPT_WORDS[0] and not any(
        other.similarity > edit.similarity - limit.CLEAR_LEAD and _kept(recorded, place, other) >= kept
        for other in rivals
    )


def _kept(recorded: Recorded, place: Place, edit: Edit) -> float:
    """The share of the recorded words that the edit has. Rare words count more."""
    return place.page.vocabulary.kept(terms(recorded.form), terms(form_of(edit.run)))
