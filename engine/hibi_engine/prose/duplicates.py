"""The duplicates and lookalikes that a sentence had in its own file, so that none can stand in for it."""

from bisect import bisect_left
from itertools import chain

from msgspec.structs import replace

from .. import thresholds as limit
from ..model import Side
from ..text import fingerprint
from .context import Place
from .fuzzy import similarity
from .page import Page, Run, span_of
from .sections import section_fit, section_of
from .vocabulary import terms

_DEPTHS = (1, 2, 3)  # how many headings it may take to name a section
_OWN, _OTHER = "#!"  # before the fingerprint of a section


def with_duplicates(side: Side, form: str, place: Place, run: Run, copies: list[Run]) -> Side:
    """The side, with hints on its section, its duplicates and its lookalikes."""
    others = (other for other in place.likeliest(copies) if other != run)
    shares = sorted((round(100 * place.likeness(span_of(other))) for other in others), reverse=True)
    known = _lookalikes(place.page, form, run) | _other_neighbours(place.page, run, copies)
    known |= _sections(place.page, run, copies)
    return replace(
        side,
        hints=replace(
            side.hints,
            section=section_of(place.page, run),
            copies=tuple(shares[: limit.MAX_COUNTED_TWINS]),
            lookalikes=tuple(sorted(known)),
        ),
    )


def was_there(side: Side, run: Run) -> bool:
    """Whether the run is a lookalike that the file already had when the side was recorded."""
    return bool(side.hints.lookalikes) and any(
        fingerprint(piece.form) in side.hints.lookalikes for piece in run
    )


def best_share(side: Side) -> float:
    """How much of the side's context any of its copies had."""
    return max(side.hints.copies, default=0) / 100


def best_placed(side: Side, place: Place, copies: list[Run]) -> list[Run]:
    """The copy that fits the side's context and inline id best. Several if they tie, none if it has gone."""
    # A copy that has gone may be the recorded one, so another counts only if it fits better than it did.
    doubtful = 0 < len(copies) <= len(side.hints.copies) or len(side.hints.copies) >= limit.MAX_COUNTED_TWINS
    if len(copies) < 2 and not doubtful:
        return copies
    fits = {
        run: place.fit(span_of(run))
        for run in place.likeliest(copies)
        if not doubtful or place.marked([run]) or not _is_old_duplicate(side, place.page, run)
    }
    if exact := [run for run in fits if fits[run].exact]:
        marked = place.marked(exact)
        if marked:
            return [marked]
        if side.hints.copies and best_share(side) >= 1:
            return exact
        return [run for run in exact if section_fit(side, place.page, run) == 2] or exact
    if marked := place.marked(list(fits)):
        return [marked] if not doubtful or fits[marked].sides else []
    if doubtful and len(at_home := [run for run in copies if _is_in(_OWN, side, place.page, run)]) == 1:
        return at_home
    least = best_share(side) + limit.CONTEXT_LEAD if doubtful else 0
    merit = {
        run: likeness + sum(fit) / 2
        for run, fit in fits.items()
        if (likeness := place.likeness(span_of(run))) >= least
    }
    floor = max(merit.values(), default=0) - limit.CONTEXT_LEAD
    best = [run for run in merit if merit[run] > floor]
    if side.position and len(copies) == len(side.hints.copies) + 1 and all(fits[run].sides for run in best):
        # No copy has come or gone, so an edit beside this one is no cause for alarm.
        start = side.position[0]
        return sorted(best, key=lambda run: abs(run[0].start - start))[:1]
    return best


def _lookalikes(page: Page, form: str, run: Run) -> set[str]:
    others = {page.forms[index] for index in page.vocabulary.sharing(terms(form), limit.MAX_LOOKALIKES)}
    others -= {piece.form for piece in run}
    return {fingerprint(other) for other in others if similarity(form, other) >= limit.EDIT_SIMILARITY[1]}


def _other_neighbours(page: Page, run: Run, copies: list[Run]) -> set[str]:
    """The neighbours that only the nearest duplicates have.

    When the run's section is deleted, the next duplicate gains one of the run's neighbours. It keeps one of
    these, which shows that it is not the run.
    """
    if len(copies) < 2:
        return set()
    return _neighbours(page, *_nearest(run, copies)) - _neighbours(page, [run], [run])


def _sections(page: Page, run: Run, copies: list[Run]) -> set[str]:
    """The run's section and those of the nearest copies, by the fewest headings that tell them apart."""
    for depth in _DEPTHS if len(copies) > 1 else ():
        own = page.headings_above(run[0].start, depth)
        others = {page.headings_above(other[0].start, depth) for other in copies if other != run}
        if any(len(set(headings)) < len(headings) for headings in others):
            break  # sections of one name in a row: the next would move up
        if own and own not in others:
            near = (page.headings_above(other[0].start, depth) for other in chain(*_nearest(run, copies)))
            return {_section(_OWN, own), *(_section(_OTHER, headings) for headings in near if headings)}
    return set()


def _nearest(run: Run, copies: list[Run]) -> tuple[list[Run], list[Run]]:
    at, reach = bisect_left(copies, run), limit.MAX_LOOKALIKES // 2
    return copies[max(0, at - reach) : at], copies[at + 1 : at + 1 + reach]


def _is_old_duplicate(side: Side, page: Page, run: Run) -> bool:
    return _is_in(_OTHER, side, page, run) or not _neighbours(page, [run], [run]).isdisjoint(
        side.hints.lookalikes
    )


def _is_in(whose: str, side: Side, page: Page, run: Run) -> bool:
    sections = (_section(whose, page.headings_above(run[0].start, depth)) for depth in _DEPTHS)
    return any(section in side.hints.lookalikes for section in sections)


def _section(whose: str, headings: tuple[str, ...]) -> str:
    return whose + fingerprint("\n".join(headings))


def _neighbours(page: Page, above: list[Run], below: list[Run]) -> set[str]:
    """Fingerprints of the text before each run of `above`, and after each of `below`."""
    before = {"<" + page.backwards(run[0].start)[: limit.CONTEXT_CHARS] for run in above}
    after = {">" + page.forwards(run[-1].end)[: limit.CONTEXT_CHARS] for run in below}
    return set(map(fingerprint, before | after))
