"""Putting proposed corrections into documents."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hibi_engine.model import Span
from hibi_engine.policy import Verdict, severity
from hibi_engine.values import bare, occurrences

from .. import files
from ..record.revising import Spot
from .question import Question

Neighbours = Mapping[str, Sequence[Verdict]]  # the claims whose sentences stand, by document


class Correction(NamedTuple):
    """The characters that a proposal changes, so that two can share a line."""

    file: str
    span: Span
    old: str
    new: str


def correction(question: Question) -> Correction:
    line = question.proposal
    assert line
    (start, end), new = files.least_edit(line.old, line.new)
    offset = question.text(line.file).line_starts[line.line - 1]
    return Correction(line.file, (offset + start, offset + end), line.old[start:end], new)


def apply(root: Path, corrections: Iterable[Correction]) -> None:
    for one in sorted(set(corrections), reverse=True):
        files.replace(root, one.file, one.span, one.old, one.new)


def shifted(spot: Spot, corrections: Iterable[Correction]) -> Spot:
    """Where a sentence is once the corrections are made."""
    start, end = spot.span
    growth = [(one.span[0], len(one.new) - len(one.old)) for one in set(corrections) if one.file == spot.file]
    before, within = sum(by for at, by in growth if at < start), sum(by for at, by in growth if at <= end)
    return Spot(spot.file, (start + before, end + within))


def by_document(verdicts: Iterable[Verdict]) -> Neighbours:
    found: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        if verdict.status == "in-force" and verdict.doc.holds:
            found.setdefault(verdict.doc.file, []).append(verdict)
    return found


def certain(questions: Sequence[Question], neighbours: Neighbours) -> tuple[list[Question], list[Verdict]]:
    """Those that can be corrected unseen, and the claims that need nothing and share a sentence with them.

    A value that another claim on the sentence also rests on is not certain: the sentence may mean that one.
    """
    wanted = {one.id: correction(one) for one in questions if one.is_certain}
    fixable, bystanders = [], {}
    for question in (one for one in questions if one.id in wanted):
        ours = wanted[question.id]
        others = [c for c in neighbours[ours.file] if _covers(c, ours) and wanted.get(c.id) != ours]
        (old,) = (bare(change.old) for side in question.row.sides or () for change in side.changes)
        pinned = (side.quote.exact for verdict in others for side in verdict.event.sides[1:] if side.quote)
        if not any(occurrences(code, old) for code in pinned):
            fixable.append(question)
            bystanders.update({verdict.id: verdict for verdict in others if severity(verdict) == "clean"})
    return fixable, list(bystanders.values())


def _covers(verdict: Verdict, one: Correction) -> bool:
    return bool(verdict.doc.span and verdict.doc.span[0] <= one.span[0] <= verdict.doc.span[1])
