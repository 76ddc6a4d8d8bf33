"""What already resembled a sentence in its own file, so that none of it can stand in later."""

from bisect import bisect_left

from msgspec.structs import replace

from .. import thresholds as limit
from ..model import Side
from ..text import digest
from .page import Page, Run, span_of
from .place import Place
from .resemble import similarity
from .vocabulary import terms


def with_twins(side: Side, form: str, place: Place, run: Run, copies: list[Run]) -> Side:
    """The side, knowing its copies and its look-alikes."""
    others = (other for other in place.likeliest(copies) if other != run)
    shares = sorted((round(100 * place.likeness(span_of(other))) for other in others), reverse=True)
    known = _lookalikes(place.page, form, run) | _heirs(place.page, run, copies)
    return replace(side, copies=tuple(shares[: limit.MAX_COUNTED_TWINS]), lookalikes=tuple(sorted(known)))


def was_there(side: Side, run: Run) -> bool:
    return bool(side.lookalikes) and any(_fingerprint(piece.form) in side.lookalikes for piece in run)


def best_share(side: Side) -> float:
    """How much of the side's context any of its copies had."""
    return max(side.copies, default=0) / 100


def best_placed(side: Side, place: Place, copies: list[Run]) -> list[Run]:
    """The copies that context and inline id cannot tell apart at the top."""
    # When one of several copies has gone, it may be this one: a survivor has to prove its place.
    doubtful = 0 < len(copies) <= len(side.copies) or len(side.copies) >= limit.MAX_COUNTED_TWINS
    if len(copies) < 2 and not doubtful:
        return copies
    fits = {
        run: place.fit(span_of(run))
        for run in place.likeliest(copies)
        if not doubtful
        or place.marked([run])
        or _neighbours(place.page, [run], [run]).isdisjoint(side.lookalikes)
    }
    if exact := [run for run in fits if fits[run].exact]:
        marked = place.marked(exact)
        return [marked] if marked else exact
    if marked := place.marked(list(fits)):
        return [marked] if not doubtful or fits[marked].sides else []
    least = best_share(side) + limit.CONTEXT_LEAD if doubtful else 0
    merit = {
        run: likeness + sum(fit) / 2
        for run, fit in fits.items()
        if (likeness := place.likeness(span_of(run))) >= least
    }
    floor = max(merit.values(), default=0) - limit.CONTEXT_LEAD
    best = [run for run in merit if merit[run] > floor]
    if side.position and len(copies) == len(side.copies) + 1 and all(fits[run].sides for run in best):
        # No copy has come or gone, so an edit beside this one is no cause for alarm.
        start = side.position[0]
        return sorted(best, key=lambda run: abs(run[0].start - start))[:1]
    return best


def _lookalikes(page: Page, form: str, run: Run) -> set[str]:
    others = {page.forms[index] for index in page.vocabulary.sharing(terms(form), limit.MAX_LOOKALIKES)}
    others -= {piece.form for piece in run}
    return {_fingerprint(other) for other in others if similarity(form, other) >= limit.EDIT_SIMILARITY[1]}


def _heirs(page: Page, run: Run, copies: list[Run]) -> set[str]:
    """Deleting a section leaves the next copy with one of the run's neighbours. Its other one betrays it."""
    if len(copies) < 2:
        return set()
    at, reach = bisect_left(copies, run), limit.MAX_LOOKALIKES // 2
    above, below = copies[max(0, at - reach) : at], copies[at + 1 : at + 1 + reach]
    return _neighbours(page, above, below) - _neighbours(page, [run], [run])


def _neighbours(page: Page, above: list[Run], below: list[Run]) -> set[str]:
    """Fingerprints of the text before each run of `above`, and after each of `below`."""
    before = {"<" + page.backwards(run[0].start)[: limit.CONTEXT_CHARS] for run in above}
    after = {">" + page.forwards(run[-1].end)[: limit.CONTEXT_CHARS] for run in below}
    return set(map(_fingerprint, before | after))


def _fingerprint(text: str) -> str:
    return digest(text)[:6]
