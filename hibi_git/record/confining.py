"""Keeping a branch's events from weakening the trunk's claims before the branch is merged."""

from collections.abc import Sequence

from hibi_engine.errors import HibiError
from hibi_engine.events import ClaimEvent, Revoke
from hibi_engine.policy import How

from ..check.checker import Checker
from ..check.weakening import Weakening, compare, weakened, weakens_at
from ..git.trunk import require_trunk, trunks
from ..snapshot import Snapshot


class ReachesEveryBranch(HibiError):
    """The write would weaken a claim on the trunk too, and `--everywhere` was not given."""

    def __init__(self, how: How, claim: str, hint: str) -> None:
        super().__init__(f"this {how} on every branch, the trunk too: {claim}", hint)


class Confinement:
    """For the events that are written in a checker's snapshot, on a branch with this base."""

    def __init__(self, checker: Checker, base: str) -> None:
        self._here, self._workspace, self._ledger = checker, checker.workspace, checker.ledger
        repo, at = self._workspace.repo, self._workspace.snapshots.at
        commits = dict.fromkeys((base, *map(repo.resolve, trunks(repo))))
        self._trunk = [Checker(self._workspace, self._ledger, at(commit), blame=False) for commit in commits]

    def require(self, event: ClaimEvent) -> None:
        """An event that matches its own base would act on every branch."""
        if compare(self._here, self._here.in_force(event.subject), event):
            require_trunk(self._workspace.repo)
        at_base, *at_tips = self._trunk
        if how := weakens_at(at_base, event, at_tips):
            hint = "On a branch, edit first, then retire or reanchor. Or pass --everywhere."
            if at_base.verdict(event.subject).drifted:
                hint = "It has drifted there too, so pass --everywhere."
            raise ReachesEveryBranch(how, event.subject, hint)

    def require_all(self, revocations: Sequence[Revoke]) -> None:
        """Revocations always act on every branch. They are judged together."""
        subjects = {one.subject for one in revocations}
        before = self._ledger.part(id for id, one in self._ledger.headings.items() if one.subject in subjects)
        after = before.with_events(revocations)

        def weakenings(snapshot: Snapshot) -> list[Weakening]:
            return weakened(*(Checker(self._workspace, ledger, snapshot) for ledger in (before, after)))

        if weakenings(self._here.snapshot):
            require_trunk(self._workspace.repo)
        for checker in self._trunk:
            for found in weakenings(checker.snapshot):
                hint = "To end a claim on this branch, edit first and then retire it. Or pass --everywhere."
                raise ReachesEveryBranch(found.how, found.claim, hint)
