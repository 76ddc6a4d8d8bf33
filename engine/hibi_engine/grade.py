"""From a located span to a state. Equivalence decides whether it holds; the confidence only grades that."""

from . import thresholds as limit
from .model import Cause, Located, Match, Side, State
from .text import Text


def grade(side: Side, text: Text, located: Located | None) -> Match:
    if located is None:
        return Match("orphaned", side.file, cause=Cause.NOT_FOUND)
    confidence, cause = _fuse(located.scores)
    state, cause = _decide(_band(confidence), cause, located)
    if state == "unchanged" and _relocated(side, text, located):
        state, cause = "moved", Cause.NEW_PLACE
    if state == "orphaned":
        return Match(state, side.file, cause=cause, confidence=confidence, scores=located.scores)
    return Match(
        state,
        text.path,
        cause=cause,
        line=text.line_at(located.span[0]),
        span=located.span,
        digest=located.digest,
        confidence=confidence,
        scores=located.scores,
        rivals=tuple((text.path, text.line_at(start)) for start, _ in located.rivals),
        renamed=located.renamed,
    )


def _fuse(scores: dict[str, float]) -> tuple[float, Cause]:
    near_exact = scores.get("text-quote", 0.0) >= limit.NEAR_EXACT
    if len(scores) < 2 and not near_exact:
        return 0.0, Cause.TOO_FEW_SELECTORS
    if near_exact and scores.get("value") == 0:
        return limit.CHANGED_VALUE_CONFIDENCE, Cause.VALUE_CHANGED
    weights = {kind: limit.WEIGHTS[kind] for kind in scores if kind in limit.WEIGHTS}
    mean = sum(weight * scores[kind] for kind, weight in weights.items()) / sum(weights.values())
    return round(mean, 4), Cause.BAND


def _band(confidence: float) -> State:
    if confidence >= limit.UNCHANGED_BAND:
        return "unchanged"
    if confidence >= limit.MOVED_BAND:
        return "moved"
    return "changed" if confidence >= limit.CHANGED_BAND else "orphaned"


def _decide(band: State, cause: Cause, located: Located) -> tuple[State, Cause]:
    if located.rivals and (located.equivalent or band != "orphaned"):
        return "ambiguous", Cause.SEVERAL_PLACES
    if located.is_displaced:
        return "changed", Cause.SURROUNDINGS
    clean = band in ("unchanged", "moved")
    if clean and not located.equivalent:
        return "changed", Cause.NOT_EQUIVALENT
    if not clean and located.equivalent:
        return "moved", Cause.EQUIVALENT
    return band, cause


def _relocated(side: Side, text: Text, located: Located) -> bool:
    shift = abs(located.span[0] - side.position[0]) if side.position else 0
    return text.path != side.file or shift > limit.MOVE_TOLERANCE_CHARS


def is_certain(found: Match) -> bool:
    """Whether a side's place is known well enough to attest it again without being shown it."""
    if found.state != "changed":
        return found.holds
    scores = found.scores or {}
    return (
        "ast-node" in scores
        or "inline-id" in scores
        or scores.get("text-quote", 0) >= limit.REANCHOR_SIMILARITY
    )
