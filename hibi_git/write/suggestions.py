"""The spans that a lost side may have become, each with the command that attests it."""

import shlex
from collections.abc import Iterator

from hibi_engine.anchor import anchoring
from hibi_engine.code import symbol_form, symbol_of
from hibi_engine.grade import is_certain
from hibi_engine.model import Candidate, Finding, Role, Side
from hibi_engine.policy import Case
from hibi_engine.standing import DRAFT
from hibi_engine.text import WORD, Text
from hibi_engine.thresholds import MAX_CANDIDATES

from ..check.checker import Checker
from ..check.report import shorten
from ..check.shortlist import Shortlists
from ..console import printable
from ..results import Data
from ..snapshot import Unreadable

FILES_SEARCHED = 12
HISTORY_BONUS = 0.15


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


def suggestions(checker: Checker, claim: str) -> list[Suggestion]:
    case = checker.case(claim)
    found = [
        checker.timeline.find(case.event, index, checker.snapshot.id)
        for index in range(len(case.event.sides))
    ]
    quoted = [index for index, side in enumerate(case.event.sides) if side.quote]
    lost = [index for index in quoted if not is_certain(found[index])] or [
        i for i in quoted if not found[i].holds
    ]
    return [one for index in lost or quoted for one in _for_side(checker, case, index, found)]


def _for_side(checker: Checker, case: Case, index: int, found: list[Finding]) -> list[Suggestion]:
    side, touched = case.event.sides[index], _touched_when_broken(checker, case)
    ranked = []
    for text in _texts(checker, side, found[index], touched):
        for candidate in anchoring(side.role).candidates(side, text):
            ranked.append((candidate.similarity + HISTORY_BONUS * (text.path in touched), text, candidate))
    ranked.sort(key=lambda row: -row[0])
    return [
        Suggestion(
            case.id,
            side.role,
            text.path,
            text.line_at(candidate.span[0]),
            "{}:{}".format(*candidate.span),
            candidate.symbol,
            shorten(text.slice(candidate.span), 300),
            round(candidate.similarity, 3),
            text.path in touched,
            _command(checker, case, index, found, text, candidate),
        )
        for _, text, candidate in ranked[:MAX_CANDIDATES]
    ]


def _touched_when_broken(checker: Checker, case: Case) -> set[str]:
    if not case.broken_by:
        return set()
    snapshot = checker.timeline.snapshot(case.broken_by)
    parents = (
        snapshot.tips if case.broken_by == DRAFT else checker.project.repo.commit(case.broken_by).parents
    )
    return set(snapshot.changes_since(parents[0])) if parents else set()


def _texts(checker: Checker, side: Side, found: Finding, touched: set[str]) -> Iterator[Text]:
    """Its own file, and those of the whole snapshot that have most of its words."""
    family, shortlists = anchoring(side.role).family, Shortlists(checker.project.snapshots)
    files = {
        path: blob for path, blob in checker.snapshot.files().items() if family(path) == family(side.file)
    }
    checker.project.snapshots.prefetch(files.values())
    words = frozenset(WORD.findall(side.quote.exact if side.quote else ""))

    def promise(path: str) -> float:
        return len(words & shortlists.words(path, files[path])) / (len(words) or 1) + HISTORY_BONUS * (
            path in touched
        )

    own = [found.file, side.file, *(file for file, _ in found.rivals)]
    for path in dict.fromkeys(own + sorted(files, key=promise, reverse=True)[:FILES_SEARCHED]):
        try:
            if text := checker.snapshot.text(path):
                yield text
        except Unreadable:
            continue


def _command(
    checker: Checker, case: Case, index: int, found: list[Finding], text: Text, candidate: Candidate
) -> str:
    shown, snapshot = checker.project.shown, checker.snapshot
    words = ["hibi", "reanchor", case.id] + ["--at", snapshot.commit[:12]] * (snapshot.id != DRAFT)
    if index == 0:
        words += [f"--doc={shown(text.path)}", "--doc-range={}:{}".format(*candidate.span)]
    # New code sides replace all the old ones, so the others are named too.
    for at, (side, place) in enumerate(zip(case.event.sides, found, strict=True) if index else ()):
        if at == index:
            symbol = symbol_form(candidate.symbol, side.node) if side.node and candidate.symbol else ""
            words.append(_code_flag(shown(text.path), symbol, candidate.span))
        elif at and side.coarse:
            words.append(f"--glob={shown(side.file)}")
        elif at and place.span:
            words.append(_code_flag(shown(place.file), "" if place.renamed else symbol_of(side), place.span))
    return printable(shlex.join(words))


def _code_flag(path: str, symbol: str, span: tuple[int, int]) -> str:
    return f"--code={path}::{symbol}" if symbol else f"--code={path}:{span[0]}:{span[1]}"
