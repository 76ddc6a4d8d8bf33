"""Judgements, as they are reported."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hibi_engine.ledger import Ledger
from hibi_engine.policy import Case, severity

from ..check.checker import Checker
from ..check.verdict import Verdict
from ..project import Project
from ..results import Data, Location
from ..snapshot import Squash
from .judge import Judgement

SHOWN_CLAIMS = 20


class Named(Data):
    assertion_id: str
    location: Location


class RefReport(Data):
    ref: str
    commit: str
    forced: bool
    gating: int
    excused: int  # claims that gate, for no cause that the push brought
    verdicts: list[Verdict]  # the first of those that gate
    warnings: list[Named]  # new ones
    left_out: list[Named]  # only a resolver can grade them


def reports(
    project: Project, judgements: Sequence[Judgement], hints: bool, blaming: Ledger | None = None
) -> list[RefReport]:
    """Given the ledger, it also finds the commit that broke each claim that it shows."""
    found, room = [], SHOWN_CLAIMS
    for one in judgements:
        first = sorted(one.gating, key=lambda case: (case.doc.file, case.doc.line, case.id))[:room]
        room -= len(first)
        verdicts = _verdicts(project, one, first, hints, blaming) if first else []
        named = _named(one.warning), _named(one.left_out)
        found.append(
            RefReport(one.ref, one.commit, one.forced, len(one.gating), one.excused, verdicts, *named)
        )
    return found


def _verdicts(
    project: Project, judgement: Judgement, cases: Sequence[Case], hints: bool, blaming: Ledger | None
) -> list[Verdict]:
    from ..check.report import Reporter

    tip = project.snapshots.at(judgement.commit)
    checker = blaming and Checker(project, blaming, tip)

    def blamed(case: Case) -> Case:
        if case.id in judgement.aggravated:  # the commit that first broke it is not this pusher's
            return replace(case, broken_by="")
        # A claim that a forced push dropped does not gate in the new history.
        return full if checker and severity(full := checker.case(case.id)) == "gating" else case

    # The remedies are typed in the pusher's working tree, which is a draft on the pushed commit.
    verdicts = Reporter(project, Squash(tip, tip.commit), hints=hints).verdicts(map(blamed, cases))
    for verdict in verdicts:
        if files := judgement.aggravated.get(verdict.assertion_id):
            verdict.notes.append(
                f"it was out of date already, and this push adds to that in {', '.join(files)}"
            )
    return verdicts


def _named(cases: Iterable[Case]) -> list[Named]:
    return [Named(case.id, Location(case.doc.file, case.doc.line or None)) for case in cases]
