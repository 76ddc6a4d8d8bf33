"""The checker, less the search for the commit that broke a claim."""

from collections.abc import Sequence
from functools import cache

from hibi_engine.events import Attest, ClaimEvent, Retire
from hibi_engine.ledger import Ledger
from hibi_engine.standing import Claim, Standing

from ..cache import Table
from ..check.checker import Checker
from ..workspace import Workspace


class Checkers:
    """A checker for each commit. Together they remember where events have been in force."""

    def __init__(self, workspace: Workspace, ledger: Ledger) -> None:
        repo = workspace.repo
        self.arrivals: Table[str] = workspace.cache.table("arrivals", str)  # a commit, by the event's id
        # A commit that the memo names may have gone with a rejected push.
        self.contains = cache(lambda commit, other: repo.is_commit(other) and repo.descends(commit, other))
        self.at = cache(lambda commit: Blameless(workspace, ledger, commit, self))


class Blameless(Checker):
    """That search grades every version of a claim's files, and a push may bring thousands.

    It is not needed to tell whether a claim gates. Once the newest event has been in force, and no
    other could change the outcome, the outcome follows from the files at hand.
    """

    def __init__(self, workspace: Workspace, ledger: Ledger, commit: str, shared: Checkers) -> None:
        super().__init__(workspace, ledger, workspace.snapshots.at(commit))
        self._shared = shared

    def standing_of(self, events: Sequence[ClaimEvent]) -> Standing:
        claim, commit = Claim(events, self.timeline), self.snapshot.id
        if evident := claim.evident(commit):
            return evident
        if not events or not _is_decisive(claim, commit):
            return super().standing_of(events)
        newest, shared = events[0], self._shared
        if shared.contains(commit, shared.arrivals.get(newest.id) or ""):
            return Standing(newest)
        if self._is_under(newest.base) and claim.matches(newest, newest.base):
            return Standing(newest)
        if (standing := super().standing_of(events)).event is newest:
            shared.arrivals.put(newest.id, commit)
        return standing

    def _is_under(self, base: str) -> bool:
        return self.timeline.lineage.is_known(base) and self.timeline.contains(self.snapshot.id, base)


def _is_decisive(claim: Claim, commit: str) -> bool:
    """Whether the older events can never return, or ask the same of the same files and fail too."""
    newest, *older = claim.events
    rivals = [event for event in older if event.id not in newest.replaces]
    return all(
        isinstance(event, Attest) and _demands(event) == _demands(newest) and not claim.matches(event, commit)
        for event in rivals
    )


def _demands(event: ClaimEvent) -> object:
    if isinstance(event, Retire):
        return None
    return event.terms.enforcement, [(side.file, side.coarse, side.custom) for side in event.sides]
