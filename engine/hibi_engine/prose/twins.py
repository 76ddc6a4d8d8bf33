"""Copies of a sentence in its own file, and which of them is the one that was recorded.

`Side.twins` names the other files that held a copy. Each copy in the side's own file is listed there too,
as `/` and the percentage of the side's context that it shared. No path in a repository starts that way.
"""

from .. import thresholds as limit
from ..model import Side
from .page import Run, span_of
from .place import Place

INDISTINGUISHABLE = "/100"


def describe_twins(place: Place, run: Run, copies: list[Run]) -> tuple[str, ...]:
    shares = sorted((place.likeness(span_of(other)) for other in copies if other != run), reverse=True)
    return tuple(f"/{round(100 * share)}" for share in shares[: limit.MAX_COUNTED_TWINS])


def own_twins(side: Side) -> list[float]:
    return [float(twin[1:]) / 100 for twin in side.twins if twin[:1] == "/" and twin[1:].isdecimal()]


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
