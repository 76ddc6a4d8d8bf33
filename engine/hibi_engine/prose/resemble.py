"""The places in a page that resemble a quote."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from ..thresholds import BITAP_DISTANCE, BITAP_THRESHOLD, NEAR_EXACT
from .page import Page, Run

_ALIGNABLE_CHARS = 4000  # alignment is quadratic, so longer texts are compared by their words
_END_CHARS = 32  # the longest pattern that Bitap takes
_BEST = 8


def similarity(old: str, new: str) -> float:
    """Of two forms. Always under 1, which is kept for equivalent text."""
    from rapidfuzz.distance import Indel

    if min(len(old), len(new)) > _ALIGNABLE_CHARS or max(len(old), len(new)) > 10 * _ALIGNABLE_CHARS:
        return min(0.99, shared_words(old, new))
    return min(0.99, round(Indel.normalized_similarity(old, new), 4))


def shared_words(old: str, new: str) -> float:
    before, after = (Counter(form.split() if " " in form else form) for form in (old, new))
    return 2 * (before & after).total() / max(1, before.total() + after.total())


def form_of(run: Run) -> str:
    return ". ".join(piece.form for piece in run)


def resembling(page: Page, form: str) -> dict[Run, float]:
    """The pieces, and runs of pieces, that are most like the form, with their similarity."""
    runs: list[Run] = [(page.pieces[index],) for index in _closest(form, page.forms)]
    found = {run: similarity(form, run[0].form) for run in runs}
    if not any(score >= NEAR_EXACT and len(run[0].form) >= NEAR_EXACT * len(form) for run, score in found.items()):
        found |= {run: similarity(form, form_of(run)) for run in _longer(page, form)}
    return found


def _closest(form: str, forms: list[str]) -> list[int]:
    from rapidfuzz import fuzz, process

    if len(form) > _ALIGNABLE_CHARS:
        return sorted(range(len(forms)), key=lambda index: abs(len(forms[index]) - len(form)))[:_BEST]
    return [index for _, _, index in process.extract(form, forms, scorer=fuzz.ratio, limit=_BEST, score_cutoff=30)]


def _longer(page: Page, form: str) -> Iterator[Run]:
    """A piece that has grown around the form, or several pieces that start or end as it does."""
    head, tail = form[: _END_CHARS // 2], form[-_END_CHARS // 2 :]
    holders = [piece for piece in page.pieces if form in piece.form]
    yield from ((piece,) for piece in holders[:_BEST])
    firsts = [index for index, other in enumerate(page.forms) if other.startswith(head) or form.startswith(other)]
    lasts = [index for index, other in enumerate(page.forms) if other.endswith(tail) or form.endswith(other)]
    for indexes, step in ((firsts, 1), (lasts, -1)):
        shorter = [index for index in indexes if len(page.forms[index]) < NEAR_EXACT * len(form)]
        shorter.sort(key=lambda index: -similarity(page.forms[index], form[::step][: len(page.forms[index])][::step]))
        yield from (_extend(page, form, index, step) for index in shorter[:2])


def _extend(page: Page, form: str, index: int, step: int) -> Run:
    """From one piece, forwards or backwards, to where Bitap finds the form's other end."""
    from diff_match_patch import diff_match_patch

    pieces, length = [], 0
    while 0 <= index < len(page.pieces) and length < 1.5 * len(form):
        pieces.append(page.pieces[index])
        length += len(page.forms[index]) + 2
        index += step
    forms = [piece.form[::step] for piece in pieces]
    far_end = form[::step][-_END_CHARS // 2 :]
    expected = len(form) - len(far_end)
    skipped = max(0, expected - 1000)
    matcher = diff_match_patch()
    matcher.Match_Threshold, matcher.Match_Distance = BITAP_THRESHOLD, BITAP_DISTANCE
    found = matcher.match_main(". ".join(forms)[skipped : expected + 1000], far_end, expected - skipped)
    reach = (skipped + found if found >= 0 else expected) + len(far_end) // 2
    count = bisect_right(list(accumulate(len(other) + 2 for other in forms)), reach) + 1
    return tuple(pieces[:count][::step])
