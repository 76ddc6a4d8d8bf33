"""What already resembled a sentence in its own file, so that none of it can stand in later."""

from .. import thresholds as limit
from ..model import Side
from ..text import digest
from .page import Page, Run, span_of
from .place import Place
from .resemble import similarity
from .vocabulary import terms


def describe_copies(place: Place, run: Run, copies: list[Run]) -> tuple[int, ...]:
    shares = sorted((place.likeness(span_of(other)) for other in copies if other != run), reverse=True)
    return tuple(round(100 * share) for share in shares[: limit.MAX_COUNTED_TWINS])


def describe_lookalikes(page: Page, form: str, run: Run) -> tuple[str, ...]:
    others = {page.forms[index] for index in page.vocabulary.sharing(terms(form), limit.MAX_LOOKALIKES)}
    others -= {piece.form for piece in run}
    close = (other for other in others if similarity(form, other) >= limit.EDIT_SIMILARITY[1])
    return tuple(sorted(map(_fingerprint, close)))


def own_twins(side: Side) -> list[float]:
    return [min(share, 100) / 100 for share in side.copies]


def was_there(side: Side, run: Run) -> bool:
    return bool(side.lookalikes) and any(_fingerprint(piece.form) in side.lookalikes for piece in run)


def best_placed(place: Place, copies: list[Run], twins: list[float]) -> list[Run]:
    """The copies that context and inline id cannot tell apart at the top."""
    # When one of several copies has gone, it may be this one: a survivor has to prove its place.
    doubtful = bool(twins) and (len(copies) <= len(twins) or len(twins) >= limit.MAX_COUNTED_TWINS)
    if len(copies) <= (not doubtful):
        return copies
    fits = {run: place.fit(span_of(run)) for run in copies}
    if exact := [run for run in copies if fits[run].exact]:
        marked = place.marked(exact)
        return [marked] if marked else exact
    if marked := place.marked(copies):
        return [marked] if not doubtful or fits[marked].sides else []
    likeness = {run: place.likeness(span_of(run)) for run in copies}
    if doubtful:
        copies = [run for run in copies if likeness[run] >= max(twins) + limit.CONTEXT_LEAD]
    merit = {run: likeness[run] + sum(fits[run]) / 2 for run in copies}
    floor = max(merit.values(), default=0) - limit.CONTEXT_LEAD
    return [run for run in copies if merit[run] > floor]


def _fingerprint(form: str) -> str:
    return digest(form)[:6]
