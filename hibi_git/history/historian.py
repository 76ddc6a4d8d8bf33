"""The checker of the history reports."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hibi_engine.ledger import Ledger
from hibi_engine.policy import Verdict
from hibi_engine.standing import PENDING, Standing

from ..check.checker import Checker
from ..snapshot import Snapshot
from ..workspace import Workspace
from .scope import needs_resolver
from .traces import Trace, traces

NO_RESOLVER = "it needs a resolver, so this report follows only its other selectors; `hibi check` grades it"


class Historian(Checker):
    """One replay serves all the claims that need history, and at a `ref` it is that commit's time."""

    def __init__(self, workspace: Workspace, ledger: Ledger, snapshot: Snapshot, ref: str | None) -> None:
        super().__init__(workspace, ledger, snapshot)
        self.now = self._now = self._now if ref is None else snapshot.time
        self.traces: dict[str, dict[str, Trace]] = {}  # by tip and claim

    def verdicts(self, ids: Iterable[str] | None = None) -> list[Verdict]:
        ids = list(self.ledger.claims if ids is None else ids)
        self._trace([id for id in ids if not self.evident(id)])
        return super().verdicts(ids)

    def verdict(self, id: str) -> Verdict:
        verdict = super().verdict(id)
        if not (verdict.visible and needs_resolver(verdict.event)):
            return verdict
        return replace(verdict, remarks=replace(verdict.remarks, ungraded=True, notes=(NO_RESOLVER,)))

    def _trace(self, ids: Sequence[str]) -> None:
        for tip in self.snapshot.tips:
            known = self.traces.setdefault(tip, {})
            if missing := [id for id in ids if id not in known]:
                known.update(traces(self, tip, missing))

    def standing(self, id: str) -> Standing:
        if evident := self.evident(id):
            return evident
        self._trace([id])
        claim = self.claim(id)
        claim.known.update({tip: self._traced(id, tip) for tip in self.snapshot.tips})
        return claim.at(self.snapshot.id)

    def leave_checkpoints(self, ids: Sequence[str]) -> None:
        """So that no other checker has to walk history for these claims."""
        self._trace(ids)
        for id in ids:
            self.leave_checkpoint(self.ledger.claims[id], self._traced(id, self.tip))

    def _traced(self, id: str, tip: str) -> Standing:
        trace, commit = self.traces[tip][id], tip
        while trace and commit and commit not in trace:
            commit = next(iter(self.workspace.repo.commit(commit).parents), "")
        return trace.get(commit, PENDING)
