"""The places in a page that resemble a quote."""

from bisect import bisect_right
from heapq import nlargest
from itertools import accumulate

from .. import similarity as texts
from ..thresholds import NEAR_EXACT
from .page import Page, Run, form_of
from .vocabulary import terms

_ALIGNABLE_CHARS = 4000  # alignment is quadratic
_END_CHARS = 16  # of a quote, for Bitap to find
_WINDOW_CHARS = 500
_PART_SCORE = 80
_BEST = 4


def similarity(old: str, new: str) -> float:
    """Of two forms. Always under 1, which is kept for equivalent text."""
    return min(0.99, texts.similarity(old, new))


def resembling(page: Page, form: str) -> dict[Run, float]:
    """The pieces, and runs of pieces, that share the form's rarest words, with their similarity."""
    indexes = page.vocabulary.sharing(terms(form), _BEST)
    found: dict[Run, float] = {(page.pieces[i],): similarity(form, page.forms[i]) for i in indexes}
    if indexes and len(page.forms[indexes[0]]) < NEAR_EXACT * len(form):
        for run in _around(page, form, indexes[0]):
            found[run] = similarity(form, form_of(run))
    return found


def nearest(page: Page, form: str) -> dict[Run, float]:
    """As `resembling`, and also the pieces that are spelled most like the form. It reads the whole page."""
    from rapidfuzz import fuzz, process

    scores = process.extract_iter(form[:_ALIGNABLE_CHARS], page.forms, scorer=fuzz.ratio, score_cutoff=30)
    best = [page.pieces[index] for _, _, index in nlargest(2 * _BEST, scores, key=lambda row: row[1])]
    return resembling(page, form) | {(piece,): similarity(form, piece.form) for piece in best}


def _around(page: Page, form: str, index: int) -> list[Run]:
    """If the piece is a part of the form, the run that reaches from it to both of the form's ends."""
    from rapidfuzz import fuzz

    part = page.forms[index]
    start = form.find(part)
    if start < 0 and len(form) <= _ALIGNABLE_CHARS:
        aligned = fuzz.partial_ratio_alignment(part, form, score_cutoff=_PART_SCORE)
        start = aligned.dest_start if aligned else -1
    if start < 0:
        return []
    before = _reach(page, form[:start][::-1], index, -1)
    after = _reach(page, form[start + len(part) :], index, 1)
    return [tuple(page.pieces[index - before : index + after + 1])]


def _reach(page: Page, rest: str, index: int, step: int) -> int:
    """How many pieces beyond this one it takes to get to where Bitap finds the far end of `rest`."""
    forms: list[str] = []
    length = 0
    while 0 <= (index := index + step) < len(page.forms) and length < 1.5 * len(rest):
        forms.append(page.forms[index][::step])
        length += len(forms[-1]) + 2
    if len(rest) < _END_CHARS // 2 or len(forms) < 2:
        return len(forms) if len(rest) >= _END_CHARS // 2 else 0
    far_end = rest[-_END_CHARS:]
    expected = len(rest) - len(far_end)
    skipped = max(0, expected - _WINDOW_CHARS)
    window = "  ".join(["", *forms])[skipped : len(rest) + _WINDOW_CHARS]
    found = texts.bitap(window, far_end, expected - skipped)
    middle = (skipped + found if found >= 0 else expected) + len(far_end) // 2
    return min(len(forms), bisect_right(list(accumulate(len(form) + 2 for form in forms)), middle) + 1)
