"""What `check --since` reports: the verdicts that got worse, and what no diff shows of the ledger."""

from collections.abc import Sequence
from typing import Literal

from hibi_engine.events import Attest
from hibi_engine.policy import Verdict, severity

from ..paths import is_under
from .checker import Checker, Resolvers
from .events import event_report
from .purges import purged_ahead
from .report import Reporter, summarise
from .rows import LedgerChange, Since, Summary, Weakened
from .since import as_squashed, blamed, has_sentence, worsened
from .weakening import spared, weakened


def compare(
    now: Checker, verdicts: Sequence[Verdict], forks: Sequence[str], resolvers: Resolvers | None, under: str
) -> tuple[list[Verdict], Summary, Since]:
    """`resolvers` grade the fork points. `under` is the document or folder that is checked."""
    workspace = now.workspace
    before = [
        Checker(workspace, now.ledger, workspace.snapshots.at(fork), resolvers, blame=False) for fork in forks
    ]
    verdicts = as_squashed(now, forks[0], verdicts) if forks else verdicts
    for checker in before:
        checker.find(verdict.id for verdict in verdicts)
    worse = blamed(now, worsened(now, before, verdicts))
    old = {verdict.id for verdict in verdicts if severity(verdict) != "clean"}.difference(
        one.id for one in worse
    )
    since = Since(
        base=forks[0] if forks else None,
        preexisting=len(old),
        changes=[change for verdict in verdicts if (change := _ledger_change(now, before, verdict.id))],
        resolvers=[],
        weakened=[one for one in _weakened(now, before) if is_under(one.location.file, under)],
    )
    return worse, summarise([verdict for verdict in verdicts if verdict.id not in old]), since


def _weakened(now: Checker, before: Sequence[Checker]) -> list[Weakened]:
    """The weakenings that the change profits from, whenever they were made, and then those that it brings."""
    if not before:
        return []
    found = {one.claim: one for one in spared(now, before)}
    # What a merge takes from its other parent is not its own doing.
    first, *others = ({one.claim: one for one in weakened(was, now)} for was in before)
    for claim, one in first.items():
        if has_sentence(one) and all(claim in brought for brought in others):
            found.setdefault(claim, one)
    rows = map(Reporter(now.workspace, now.snapshot, hints=False).weakened, found.values())
    return [*rows, *purged_ahead(now, before[0].snapshot)]


def _ledger_change(now: Checker, before: Sequence[Checker], id: str) -> LedgerChange | None:
    after = now.standing(id).event
    earlier = [checker.standing(id).event for checker in before] if after else []
    if after is None or after in earlier:
        return None
    old = next((event_report(now.ledger, event) for event in earlier if event), None)
    kind: Literal["recorded", "reanchored", "retired"] = "retired"
    if isinstance(after, Attest):
        kind = "reanchored" if old else "recorded"
    return LedgerChange(id, kind, old, event_report(now.ledger, after))
