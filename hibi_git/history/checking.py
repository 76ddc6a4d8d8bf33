"""The checker of the history reports."""

from msgspec.structs import replace

from hibi_engine.policy import Verdict

from ..check.checker import Checker
from ..snapshot import Snapshot
from ..workspace import Workspace
from .scope import needs_resolver

NO_RESOLVER = "it needs a resolver, so this report follows only its other selectors; `hibi check` grades it"


class NoResolvers:
    """Runs none, and says so in the verdicts that need one."""

    def grade(self, verdict: Verdict, snapshot: Snapshot) -> Verdict:
        if not (verdict.visible and needs_resolver(verdict.event)):
            return verdict
        return replace(verdict, remarks=replace(verdict.remarks, ungraded=True, notes=(NO_RESOLVER,)))


def checker_at(workspace: Workspace, ref: str | None) -> Checker:
    """At a `ref`, TTLs and ages are judged by that commit's time."""
    snapshot = workspace.snapshot(ref)
    checker = Checker(workspace, workspace.ledger(), snapshot, NoResolvers())
    if ref is not None:
        checker.now = snapshot.time
    return checker
