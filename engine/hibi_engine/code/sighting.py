"""Scoring a span that was found, and telling it from its copies."""

from collections.abc import Callable, Sequence

from .. import thresholds as limit
from ..model import Quote, Side, Sighting, Span
from .search import fit, similarity

ALONE = (0, 1, 0)


def recorded(side: Side) -> Quote:
    return side.quote or Quote("")


def count_copies(quote: Quote, content: str, own: Span, copies: Sequence[Span]) -> tuple[int, int, int]:
    """For `Node.copies`."""
    others = [span for span in copies if span != own]
    if not others:
        return ALONE
    closest = max(fit(quote, content, span) for span in others)
    return sum(span < own for span in others), len(others) + 1, round(100 * closest)


def choose(
    side: Side, content: str, same: Sequence[Span], others: Callable[[], Sequence[Span]]
) -> tuple[Span, tuple[Span, ...]] | None:
    """Which span is the side, and its rivals. `same` are equivalent to it, and `others` are not."""
    quote = recorded(side)
    index, count, closest = side.node.copies if side.node else ALONE
    fits = {span: fit(quote, content, span) for span in same}
    best = max(fits.values(), default=0.0)
    fittest = [span for span in same if fits[span] == best]
    if len(same) == count and fits[same[index]] == 1:
        return same[index], ()
    edited, edited_fit = _best_edit(quote, content, others())
    if edited and edited_fit >= limit.SAME_PLACE_FIT and edited_fit > best:
        # Something else stands where the span stood. Unless it only swapped places, it is the span.
        if len(same) != count or similarity(quote.exact, content[slice(*edited)]) >= limit.SAME_PLACE_FIT:
            return edited, ()
    if len(same) < count:
        # One copy is gone. A survivor is this one only if it fits better than the others ever did.
        if best >= limit.SAME_PLACE_FIT and round(100 * best) > closest and len(fittest) == 1:
            return fittest[0], ()
        return (edited, ()) if edited else None
    if len(same) == count:
        return same[index], ()
    return fittest[0], tuple(fittest[1:])


def _best_edit(quote: Quote, content: str, spans: Sequence[Span]) -> tuple[Span | None, float]:
    best: tuple[float, Span | None, float] = (0.0, None, 0.0)
    for span in spans:
        alike, placed = similarity(quote.exact, content[slice(*span)]), fit(quote, content, span)
        plausible = alike >= limit.SAME_CODE_SIMILARITY or placed >= limit.SAME_PLACE_FIT
        if plausible and alike + placed > best[0]:
            best = alike + placed, span, placed
    return best[1], best[2]


def intact(side: Side, content: str, span: Span, rivals: tuple[Span, ...] = ()) -> Sighting:
    assert side.node
    scores = {"ast-node": 1.0} if side.node.language != "text" else {}
    scores |= _text_scores(side, content, span)
    if side.values:
        scores["value"] = 1.0
    if side.node.language == "text":
        scores["text-quote"] = 1.0
    return Sighting(span, True, side.node.semantic_hash, scores, rivals)


def altered(
    side: Side, content: str, span: Span, digest: str, same_values: bool | None = None, renamed: str = ""
) -> Sighting:
    scores = _text_scores(side, content, span)
    if side.node and side.node.language != "text":
        scores["ast-node"] = limit.STRUCTURE_ONLY_SCORE
    else:
        # Text has no second selector but its place among its neighbours.
        scores.setdefault("text-position", max(fit(recorded(side), content, span), scores["text-quote"]))
    if same_values is not None and scores["text-quote"] >= limit.SAME_CODE_SIMILARITY:
        scores["value"] = float(same_values)
    return Sighting(span, False, digest, scores, renamed=renamed)


def _text_scores(side: Side, content: str, span: Span) -> dict[str, float]:
    scores = {"text-quote": similarity(recorded(side).exact, content[span[0] : span[1]])}
    overlaps = side.position and side.position[0] < span[1] and span[0] < side.position[1]
    if overlaps and scores["text-quote"] >= limit.POSITION_SIMILARITY:
        scores["text-position"] = scores["text-quote"]
    return scores
