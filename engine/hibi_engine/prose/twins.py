"""What already resembled a sentence in its own file, so that none of it can stand in later.

`Side.twins` names the other files that held a copy. The side's own file adds two kinds of entry, which
start with `/` as no path in a repository does: `/40` for a copy that shared 40% of the side's context,
and `/~1f3a5c` for a different sentence that was much like it.
"""

from .. import thresholds as limit
from ..model import Side
from ..text import digest
from .page import Page, Run, span_of
from .place import Place
from .resemble import similarity
from .vocabulary import terms

INDISTINGUISHABLE = "/100"


def describe_twins(place: Place, run: Run, copies: list[Run]) -> list[str]:
    shares = sorted((place.likeness(span_of(other)) for other in copies if other != run), reverse=True)
    return [f"/{round(100 * share)}" for share in shares[: limit.MAX_COUNTED_TWINS]]


def describe_lookalikes(page: Page, form: str, run: Run) -> list[str]:
    others = {page.forms[index] for index in page.vocabulary.sharing(terms(form), limit.MAX_LOOKALIKES)}
    others -= {piece.form for piece in run}
    close = (other for other in others if similarity(form, other) >= limit.EDIT_SIMILARITY[1])
    return sorted(map(_entry, close))


def own_twins(side: Side) -> list[float]:
    return [float(twin[1:]) / 100 for twin in side.twins if twin[:1] == "/" and twin[1:].isdecimal()]


def was_there(side: Side, run: Run) -> bool:
    return bool(side.twins) and any(_entry(piece.form) in side.twins for piece in run)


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


def _entry(form: str) -> str:
    return f"/~{digest(form)[:6]}"
