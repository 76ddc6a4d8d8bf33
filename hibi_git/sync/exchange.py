"""One exchange with a remote: fetch, unite, push."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import field

from hibi_engine.errors import HibiError
from hibi_engine.events import LATEST_FORMAT, Attest, Format, LifecycleEvent, Retire
from hibi_engine.ledger import format_of

from ..git import GitFailed
from ..ledger import refs
from ..ledger.commits import commit, encoded_events, united_tree
from ..ledger.union import Union
from ..results import Data
from ..workspace import Workspace
from .outgoing import publishable
from .preparing import Preparer
from .public import next_push, public_commits
from .remote import Remote

PUSH_PATIENCE_SECONDS = 120


class Exchange(Data):
    fetched: int = 0  # events that were new here
    pushed: int = 0
    kept_back: int = 0  # events about text that the remote does not have
    needs_upgrade: int = 0  # events that the remote's format cannot hold
    restored: int = 0  # of those pushed, how many the remote had lost
    rewound: bool = False
    purge_pending: bool = False  # the remote still holds an event that was purged
    server_said: list[str] = field(default_factory=list)


class Request(NamedTuple):
    fetch_only: bool = False
    on_their_way: Sequence[str] | None = None  # commits that the remote is about to get; else the next push's
    upgrade: bool = False  # whether the remote's format may be raised


def exchange(workspace: Workspace, remote: Remote, request: Request) -> Exchange:
    report = Exchange()
    destinations = [] if request.fetch_only else remote.destinations()
    for other in dict.fromkeys([remote, *destinations]):
        _Exchanger(workspace, remote, other, request, report).run(pushes=other in destinations)
    return report


class _Exchanger:
    """The exchange with one repository: the remote, or one of its push URLs."""

    def __init__(
        self, workspace: Workspace, remote: Remote, other: Remote, request: Request, report: Exchange
    ) -> None:
        self.workspace, self.repo, self.store = workspace, workspace.repo, workspace.store
        self.remote, self.other, self.request, self.report = remote, other, request, report
        self.synced = self.repo.ref(other.synced)
        # A fetch may overwrite the tracking ref, and a rewind must lose nothing.
        self.earlier = _listed(self.synced, self.repo.ref(other.tracking))
        self.known = set(self.store.union([*refs.ledger_tips(self.repo), *self.earlier]).ids)

    def run(self, pushes: bool) -> None:
        repo, store, other, report = self.repo, self.store, self.other, self.report
        tip = other.fetch()
        other.add_refspec()
        other.learn_trunk()
        if not (tip or self.earlier or store.exists):  # to start one here would make every check pass
            hint = (
                "If this is a fork or a mirror, sync with the upstream's URL. To start one, run `hibi init`."
            )
            raise HibiError(f"neither this clone nor {other.label} has a ledger", hint)
        lost = store.union([self.synced]).ids - store.union([tip]).ids
        is_rewound = bool(lost - store.union([tip, *refs.ledger_tips(repo)]).purged)
        if self.earlier:
            store.write("Merge ledgers", merged=self.earlier)
        if pushes:
            tip = self._push(tip)
        if tip and (pushes or not is_rewound):
            repo.update_refs(
                [(other.synced, tip, None), (other.tracking, tip, None)], refs.STALE_LOCK_SECONDS
            )
        if tip:
            store.write("Merge ledgers", merged=[tip])
        report.rewound |= is_rewound
        report.fetched += len(store.read().ids - self.known)
        report.purge_pending |= bool(store.union([tip]).ids & store.read().purged)

    def _push(self, tip: str | None) -> str:
        """Returns the remote's new tip. It tries again only if another push was in the way."""
        moved = time.monotonic()
        for _ in refs.attempts(PUSH_PATIENCE_SECONDS):
            outgoing = self._outgoing(tip)
            try:
                if outgoing != tip:
                    self.report.server_said += self.other.push(outgoing)
                return outgoing
            except GitFailed as error:
                failure = error
            tried, tip = tip, self.other.fetch()
            if tip != tried:
                moved = time.monotonic()
            elif not failure.met_a_lock or time.monotonic() - moved > refs.STALE_LOCK_SECONDS:
                break
        raise self.other.refusal(failure, self.workspace.console)

    def _outgoing(self, tip: str | None) -> str:
        """A commit on the remote's ledger, so that none of the local history goes with it."""
        store, report = self.store, self.report
        theirs, ours = store.union([tip]), store.current()
        unsent = ours.entries.keys() - theirs.ids - ours.purged
        restored = unsent & store.union([self.synced]).ids
        there = store.union([tip, self.synced])
        chosen = self._chosen(unsent - restored, there)
        report.pushed, report.restored = len(chosen | restored), len(restored)
        self.known |= chosen  # what replaced a draft is not news
        if tip and not report.pushed and not theirs.damaged:
            return tip
        tree = united_tree(theirs, encoded_events(store.current(), chosen | restored))
        return commit(self.repo, tree, _listed(tip), "Publish claims")

    def _chosen(self, candidates: set[str], there: Union) -> set[str]:
        """The ids of the events to send. It counts in the report those that stay."""
        self.report.kept_back = self.report.needs_upgrade = 0
        if not candidates:
            return set()
        ours, sent = self.store.current(), self.request.on_their_way
        ledger = ours.about({ours.entries[id].subject for id in candidates})
        tips = public_commits(
            self.remote, self.other, next_push(self.remote, self.other) if sent is None else sent
        )
        preparer = Preparer(self.workspace, ledger, there.ids, self._format(there))
        preparer.prepare(publishable(self.workspace, ledger, candidates, tips))
        quoting = (
            id
            for id in candidates - ledger.revoked
            if isinstance(ledger.event(id), (Attest, Retire, LifecycleEvent))
        )
        self.report.needs_upgrade = preparer.too_new
        self.report.kept_back = len(set(quoting) - preparer.settled)
        return preparer.going

    def _format(self, there: Union) -> Format:
        """The highest format that may go: a gate or a CI job there may be older than this hibi."""
        if self.request.upgrade or not there.listings:
            return LATEST_FORMAT
        return format_of(there.readable_entries.values()) if there.ids else 1


def _listed(*tips: str | None) -> list[str]:
    return [tip for tip in tips if tip]
