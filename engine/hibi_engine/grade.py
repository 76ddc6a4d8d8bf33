"""From a sighting to a state: fuse the selectors' scores, band the result, apply the guards."""

from . import thresholds as limit
from .model import Match, Side, Sighting, State
from .text import Text


def grade(side: Side, text: Text, sighting: Sighting | None) -> Match:
    if sighting is None:
        return Match("orphaned", side.file, "no selector resolved")
    confidence, rule = _fuse(sighting.scores)
    state, rule = _guard(_band(confidence), rule, sighting)
    if state == "unchanged" and _relocated(side, text, sighting):
        state, rule = "moved", "equivalent content in a new place"
    if state == "orphaned":
        return Match(state, side.file, rule, confidence=confidence, scores=sighting.scores)
    return Match(
        state,
        text.path,
        rule,
        line=text.line_at(sighting.span[0]),
        span=sighting.span,
        digest=sighting.digest,
        confidence=confidence,
        scores=sighting.scores,
        rivals=tuple((text.path, text.line_at(start)) for start, _ in sighting.rivals),
        renamed=sighting.renamed,
    )


def _fuse(scores: dict[str, float]) -> tuple[float, str]:
    near_exact = scores.get("text-quote", 0.0) >= limit.NEAR_EXACT
    if len(scores) < 2 and not near_exact:
        return 0.0, "fewer than two selectors resolved"
    if near_exact and scores.get("value") == 0:
        return limit.CHANGED_VALUE_CONFIDENCE, "a value changed under a near-exact quote"
    weights = {kind: limit.WEIGHTS[kind] for kind in scores if kind in limit.WEIGHTS}
    mean = sum(weight * scores[kind] for kind, weight in weights.items()) / sum(weights.values())
    return round(mean, 4), "confidence band"


def _band(confidence: float) -> State:
    if confidence >= limit.UNCHANGED_BAND:
        return "unchanged"
    if confidence >= limit.MOVED_BAND:
        return "moved"
    return "changed" if confidence >= limit.CHANGED_BAND else "orphaned"


def _guard(band: State, rule: str, sighting: Sighting) -> tuple[State, str]:
    if sighting.rivals and (sighting.equivalent or band != "orphaned"):
        return "ambiguous", "several places are equally good"
    clean = band in ("unchanged", "moved")
    if clean and not sighting.equivalent:
        return "changed", "guard: the content is not equivalent"
    if not clean and sighting.equivalent:
        return "moved", "guard: equivalent content in one place"
    return band, rule


def _relocated(side: Side, text: Text, sighting: Sighting) -> bool:
    shift = abs(sighting.span[0] - side.position[0]) if side.position else 0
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
