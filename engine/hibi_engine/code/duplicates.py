"""Scoring a span that was found, and telling it from its copies."""

from collections.abc import Callable, Iterable, Sequence

from .. import thresholds as limit
from ..model import Located, Quote, Side, Span
from ..text import digest
from .text_search import fit, fit_of_each_side, similarity, squeeze

ALONE = (0, 1, 0)
_END_CHARS = 300
_UNRELATED = 0.1  # a span that is less like the quote must have exactly its place


def recorded(side: Side) -> Quote:
    return side.quote or Quote("")


def count_duplicates(
    quote: Quote, content: str, own: Span, duplicates: Sequence[Span]
) -> tuple[int, int, int]:
    """For `Node.copies`."""
    others = [span for span in duplicates if span != own]
    if not others:
        return ALONE
    others_fit = max(fit(quote, content, span) for span in others)
    return sum(span < own for span in others), len(others) + 1, round(100 * others_fit)


def choose(
    side: Side,
    content: str,
    same: Sequence[Span],
    others: Callable[[], Sequence[Span]],
    has_grown: bool = True,
) -> tuple[Span, tuple[Span, ...]] | None:
    """Which span is the side, and its rivals. `same` are equivalent to it, and `others` are not.

    `has_grown` says that there may be more spans of its kind than there were.
    """
    quote = recorded(side)
    index, count, others_fit = side.node.hints.duplicates if side.node else ALONE
    fits = {span: fit(quote, content, span) for span in same}
    best = max(fits.values(), default=0.0)
    fittest = [span for span in same if fits[span] == best]
    if len(same) == count and fits[same[index]] == 1:
        return same[index], ()
    edits = _edits(quote, content, others())
    edited = max(edits, key=lambda span: (edits[span][1] == 1, sum(edits[span])), default=None)
    if len(same) < count:
        # A copy is gone. A survivor is this one only if it fits better than the others ever did.
        fits_well = best >= limit.SAME_PLACE_FIT and len(fittest) == 1
        if fits_well and round(100 * best) > others_fit and not (edited and edits[edited][1] >= best):
            return fittest[0], ()
        # Or if each copy that is gone left an edit of itself, so that they can be counted off.
        alike = [span for span, scores in edits.items() if min(scores) >= limit.SAME_PLACE_FIT]
        if len(every := sorted([*same, *alike])) == count and (
            every[index] in alike or fits[every[index]] == best
        ):
            return every[index], ()
        return (edited, ()) if edited else None
    if edited and count == 1 and has_grown:
        # The other was put in beside it, unless it has both of its neighbours and the intact one has none.
        keeps_one = max(fit_of_each_side(quote, content, fittest[0])) >= limit.SAME_PLACE_FIT
        edited = edited if edits[edited][1] == 1 and not keeps_one else None
    if (
        edited
        and _has_its_place(side, content, edited, fittest[0])
        and edits[edited][0] >= limit.SAME_CODE_SIMILARITY
    ):
        return edited, ()  # it was edited where it stood, and what it used to say is now said elsewhere
    return (same[index], ()) if len(same) == count else (fittest[0], tuple(fittest[1:]))


def _has_its_place(side: Side, content: str, edited: Span, intact: Span) -> bool:
    """Whether the edited span stands between the quote's neighbours, and the intact one does not."""
    quote = recorded(side)
    own, other = fit_of_each_side(quote, content, edited), fit_of_each_side(quote, content, intact)
    if 1 in other or own == (1, 1):
        return own == (1, 1) != other
    # Where other spans stood among nearly the same text, no place can fit much better than the next.
    lead = 0 if side.node and side.node.hints.lookalike_spans else limit.BETTER_FIT
    return min(own) >= limit.SAME_PLACE_FIT and (sum(own) - sum(other)) / 2 > lead


def closest(quote: Quote, content: str, spans: Iterable[Span]) -> Span:
    first, *others = spans
    return max([first, *others], key=lambda span: sum(_likeness(quote, content, span))) if others else first


def _likeness(quote: Quote, content: str, span: Span) -> tuple[float, float]:
    """Of the text and of what is around it. The two ends of a long span are enough to tell."""
    return similarity(_ends(quote.exact, 0, len(quote.exact)), _ends(content, *span)), fit(
        quote, content, span
    )


def _ends(content: str, start: int, end: int) -> str:
    if end - start <= 2 * _END_CHARS:
        return content[start:end]
    return content[start : start + _END_CHARS] + content[end - _END_CHARS : end]


def _edits(quote: Quote, content: str, spans: Iterable[Span]) -> dict[Span, tuple[float, float]]:
    """Those that could be the quote after an edit."""
    scored = ((span, _likeness(quote, content, span)) for span in spans)
    return {
        span: (alike, placed)
        for span, (alike, placed) in scored
        if (alike >= limit.SAME_CODE_SIMILARITY or placed >= limit.SAME_PLACE_FIT)
        and (placed == 1 or (alike >= _UNRELATED and not _was_beside(quote, squeeze(_ends(content, *span)))))
    }


def edit_in_place(quote: Quote, content: str, spans: Iterable[Span]) -> Span | None:
    """The span that reads like the quote, and has exactly one of its neighbours or both."""
    edits = _edits(quote, content, spans)
    placed = [
        span
        for span, (alike, _) in edits.items()
        if alike >= limit.SAME_CODE_SIMILARITY and 1 in fit_of_each_side(quote, content, span)
    ]
    return max(placed, key=lambda span: sum(edits[span]), default=None)


def _was_beside(quote: Quote, code: str) -> bool:
    """A neighbour that has closed the gap which the quote left is no edit of it."""
    return squeeze(quote.prefix).rstrip(",;").endswith(code.rstrip(",;")) or squeeze(quote.suffix).lstrip(
        ",;"
    ).startswith(code)


def intact(side: Side, content: str, span: Span, rivals: tuple[Span, ...] = ()) -> Located:
    assert side.node
    scores = {"ast-node": 1.0} if side.node.language != "text" else {}
    scores |= _text_scores(side, content, span)
    if side.values:
        scores["value"] = 1.0
    if side.node.language == "text":
        scores["text-quote"] = 1.0
    return Located(span, True, side.node.semantic_hash, scores, rivals)


def displaced(side: Side, content: str, span: Span, differences: Iterable[str]) -> Located:
    """The span says what it said, in other surroundings."""
    located = intact(side, content, span)
    hashed = digest(located.digest, *differences)
    return Located(span, False, hashed, located.scores, is_displaced=True)


def altered(
    side: Side, content: str, span: Span, hashed: str, same_values: bool | None = None, renamed: str = ""
) -> Located:
    scores = _text_scores(side, content, span)
    if side.node and side.node.language != "text":
        scores["ast-node"] = limit.STRUCTURE_ONLY_SCORE
    else:
        # Text has no second selector but its place among its neighbours.
        scores.setdefault("text-position", max(fit(recorded(side), content, span), scores["text-quote"]))
    if same_values is not None and scores["text-quote"] >= limit.SAME_CODE_SIMILARITY:
        scores["value"] = float(same_values)
    return Located(span, False, hashed, scores, renamed=renamed)


def _text_scores(side: Side, content: str, span: Span) -> dict[str, float]:
    scores = {"text-quote": similarity(recorded(side).exact, content[span[0] : span[1]])}
    overlaps = side.position and side.position[0] < span[1] and span[0] < side.position[1]
    if overlaps and scores["text-quote"] >= limit.POSITION_SIMILARITY:
        scores["text-position"] = scores["text-quote"]
    return scores
