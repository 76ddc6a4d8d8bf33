"""Judgements, as they are reported."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hibi_engine.ledger import Ledger
from hibi_engine.policy import Verdict, severity

from ..check.checker import Checker
from ..check.rows import VerdictRow
from ..results import Data, Location
from ..snapshot import Squash
from ..workspace import Workspace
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
    verdicts: list[VerdictRow]  # the first of those that gate
    warnings: list[Named]  # new ones
    left_out: list[Named]  # their custom selectors were not judged; the rest of them was


def reports(
    workspace: Workspace, judgements: Sequence[Judgement], hints: bool, blaming: Ledger | None = None
) -> list[RefReport]:
    """Given the ledger, it also finds the commit that broke each claim that it shows."""
    found, room = [], SHOWN_CLAIMS
    for one in judgements:
        first = sorted(one.gating, key=lambda verdict: (verdict.doc.file, verdict.doc.line, verdict.id))[
            :room
        ]
        room -= len(first)
        rows = _verdicts(workspace, one, first, hints, blaming) if first else []
        named = _named(one.warning), _named(one.left_out)
        found.append(RefReport(one.ref, one.commit, one.forced, len(one.gating), one.excused, rows, *named))
    return found


def _verdicts(
    workspace: Workspace,
    judgement: Judgement,
    verdicts: Sequence[Verdict],
    hints: bool,
    blaming: Ledger | None,
) -> list[VerdictRow]:
    from ..check.report import Reporter

    tip = workspace.snapshots.at(judgement.commit)
    checker = blaming and Checker(workspace, blaming, tip)
    if checker:
        checker.find((one.id for one in verdicts if one.id not in judgement.aggravated), blame=True)

    def blamed(verdict: Verdict) -> Verdict:
        if verdict.id in judgement.aggravated:  # the commit that first broke it is not this pusher's
            return replace(verdict, broken_by="")
        # A claim that a forced push dropped does not gate in the new history.
        return full if checker and severity(full := checker.verdict(verdict.id)) == "gating" else verdict

    # The remedies are typed in the pusher's working tree, which is a draft on the pushed commit.
    rows = Reporter(workspace, Squash(tip, tip.commit), hints=hints).rows(map(blamed, verdicts))
    for row in rows:
        if files := judgement.aggravated.get(row.assertion_id):
            row.notes.append(f"it was stale already, and this push adds to that in {', '.join(files)}")
    return rows


def _named(verdicts: Iterable[Verdict]) -> list[Named]:
    return [Named(verdict.id, Location(verdict.doc.file, verdict.doc.line or None)) for verdict in verdicts]
