"""The spans that a lost side may have become, each with the command that attests it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.grade import is_certain
from hibi_engine.mentions import code_terms
from hibi_engine.model import Candidate, Match, Role, Side, Span
from hibi_engine.path_kinds import PathKind, refuges
from hibi_engine.policy import Verdict
from hibi_engine.text import WORD, Text
from hibi_engine.thresholds import MAX_CANDIDATES

from ..check.checker import Checker
from ..match.shortlist import Shortlists
from ..phrases import shorten
from ..results import Data
from ..snapshot import Snapshot
from .revising import Moves, Spot, command, flags, revision, sentence_now

FILES_SEARCHED = 12
HISTORY_BONUS = 0.15
PLACE_BONUS = 0.5
LIKELY = 0.5  # a span that is less like the side is listed only on request


class Suggestion(Data):
    claim_id: str
    role: Role
    file: str
    line: int
    range: str  # as --doc-range and --code-range take it
    symbol: str
    text: str
    similarity: float
    from_history: bool  # the commit that took the side away changed this file too
    command: str


class Successor(NamedTuple):
    spot: Spot
    line: int
    text: str
    similarity: float
    from_history: bool
    in_place: bool  # it is where the side was last seen, or is the definition that had it


def lost_sides(snapshot: Snapshot, event: Attest, found: Sequence[Match]) -> list[int]:
    """Those that cannot be attested again until somebody says where they are."""
    return [
        at
        for at, (side, place) in enumerate(zip(event.sides, found, strict=True))
        if side.quote and not (is_certain(place) and has_place(snapshot, side, place))
    ]


def has_place(snapshot: Snapshot, side: Side, found: Match) -> bool:
    """Whether the side could be pinned where it was found, however unlike its old self it is there."""
    if found.state != "changed" or not (text := snapshot.text(found.file)):
        return found.holds
    try:
        anchoring(side.role).repin(side, text, found)
    except HibiError:  # as for a parameter that is gone from a function that is not
        return False
    return True


def suggestions(checker: Checker, claim: str) -> list[Suggestion]:
    """A command has to place every lost side, so it takes the likeliest span for the others."""
    verdict = checker.verdict(claim)
    found = checker.matches(verdict.event)
    quoted = [index for index, side in enumerate(verdict.event.sides) if side.quote]
    lost = lost_sides(checker.snapshot, verdict.event, found)
    wanted = lost or [index for index in quoted if not found[index].holds] or quoted
    ranked = {index: successors(checker, verdict, index, found[index]) for index in wanted}
    likeliest = {index: [one.spot for one in ranked[index][:1]] for index in lost}
    return [
        suggestion(checker, verdict, index, one, {**likeliest, index: [one.spot]})
        for index in wanted
        for one in ranked[index]
    ]


def suggestion(
    checker: Checker, verdict: Verdict, index: int, one: Successor, moves: Moves, ref: str | None = None
) -> Suggestion:
    spec = revision(checker.workspace, verdict.event, checker.matches(verdict.event), moves)
    spec.ref = ref
    return Suggestion(
        verdict.id,
        verdict.event.sides[index].role,
        one.spot.file,
        one.line,
        "{}:{}".format(*one.spot.span),
        one.spot.symbol,
        shorten(one.text, 300),
        round(one.similarity, 3),
        one.from_history,
        command(checker, "reanchor", verdict.id, *flags(spec)),
    )


def successors(checker: Checker, verdict: Verdict, index: int, found: Match) -> list[Successor]:
    """Likeliest first."""
    side, touched = verdict.event.sides[index], _touched_when_lost(checker, verdict, index)
    fresh = set(code_terms(sentence_now(checker.snapshot, verdict.event, verdict.doc))) - set(
        code_terms(verdict.event.text)
    )
    ranked: dict[tuple[str, Span], Successor] = {}
    for text in _texts(checker, side, found, touched):
        for one in _candidates(side, text, found):
            spot = Spot(text.path, one.span, one.symbol)
            line, words = text.line_at(one.span[0]), text.slice(one.span)
            in_place = text.path == found.file and (
                one.span == found.span or _has_its_place(side, one, fresh)
            )
            successor = Successor(spot, line, words, one.similarity, text.path in touched, in_place)
            ranked.setdefault((text.path, one.span), successor)

    def promise(one: Successor) -> tuple[bool, float]:
        is_named = one.in_place and any(one.spot.symbol.endswith(f"({name})") for name in fresh)
        return is_named, one.similarity + HISTORY_BONUS * one.from_history + PLACE_BONUS * one.in_place

    return sorted(ranked.values(), key=promise, reverse=True)[:MAX_CANDIDATES]


def _has_its_place(side: Side, one: Candidate, fresh: set[str]) -> bool:
    if side.node and side.node.aspect == "parameter":
        function, _, name = one.symbol.removesuffix(")").rpartition("(")
        return function == side.node.symbol and (one.similarity >= LIKELY or name in fresh)
    return side.node is not None and one.symbol == side.node.symbol != ""


def _candidates(side: Side, text: Text, found: Match) -> Iterator[Candidate]:
    if side.node and side.quote and text.path == found.file:
        from hibi_engine.code.narrow import near_matches

        yield from near_matches(side.node, side.quote.exact, text)
    yield from anchoring(side.role).candidates(side, text)


def _touched_when_lost(checker: Checker, verdict: Verdict, index: int) -> set[str]:
    """The files changed by the commit that broke the claim, if it is this side that the commit took away."""
    if not verdict.broken_by or checker.timeline.find(verdict.event, index, verdict.broken_by).holds:
        return set()
    parents = checker.timeline.parents(verdict.broken_by)
    return set(checker.timeline.snapshot(verdict.broken_by).changes_since(parents[0])) if parents else set()


def _texts(checker: Checker, side: Side, found: Match, touched: set[str]) -> Iterator[Text]:
    """Its own file, and those of the whole snapshot that have most of its words."""
    family, shortlists = anchoring(side.role).family, Shortlists(checker.workspace.snapshots)
    files = {
        path: blob
        for path, blob in checker.snapshot.files().items()
        if family(path) == family(side.file) and not (side.role == "doc" and PathKind.PAST in refuges(path))
    }
    checker.workspace.snapshots.prefetch(files.values())
    words = frozenset(WORD.findall(side.quote.exact if side.quote else ""))

    def promise(path: str) -> float:
        share = len(words & shortlists.words(path, files[path])) / (len(words) or 1)
        return share + HISTORY_BONUS * (path in touched)

    own = [found.file, side.file, *(file for file, _ in found.rivals)]
    for path in dict.fromkeys(own + sorted(files, key=promise, reverse=True)[:FILES_SEARCHED]):
        if text := checker.snapshot.readable(path):
            yield text
