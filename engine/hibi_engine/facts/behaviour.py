"""How much a sentence says about what code does. No fact settles that, so it is worth a claim."""

from ..formats.inline import without_code
from ..formats.patterns import lazy
from .page import Passage

_ACTS = lazy(
    r"\b(?:rais|throw|return|retr[iy]|fail|reject|ignor|clos|block|wait|skip|cach|overrid|overwrit|exit|panic"
    r"|discard|refus|delet|abort|cancel|truncat|strip|sort|validat|emit|fall)(?:e?s|ed|ped)\b|\bprecedence\b"
)
_CONDITION = lazy(r"\b(?:if|when|whenever|unless|until|before|after|once|otherwise|on (?:error|failure))\b")
_PROMISE = lazy(
    r"\b(?:always|never|only|must|exactly|at (?:most|least)|up to|guarantee\w*|safe|idempotent)\b"
)
_ADVICE = lazy(r"\b(?:you|your|we|let's|see|example|please)\b|[:?]$")
SHORTEST, LONGEST = 25, 300


def behaviour_score(sentence: Passage) -> float:
    """From 0, for a sentence that names no code or says nothing of what it does, to 1."""
    if not sentence.code or sentence.is_past or not SHORTEST <= len(sentence.text) <= LONGEST:
        return 0
    words = without_code(sentence.text).lower()
    if not _ACTS.search(words):
        return 0
    score = 0.5
    if _CONDITION.search(words):
        score += 0.25
    if _PROMISE.search(words):
        score += 0.25
    if _ADVICE.search(words):
        score -= 0.3
    return round(score, 2)
