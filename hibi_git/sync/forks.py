"""A contributor's ledger. It has passed no review, so only what their change brings is taken from it."""

from collections.abc import Iterator, Sequence
from functools import cache

from hibi_engine.demands import Fate, kept
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, ClaimEvent, Event, LifecycleEvent, Retire
from hibi_engine.ledger import Ledger
from hibi_engine.policy import dropped_sides, expiry, weaker_term

from ..check.checker import Checker
from ..check.documents import applies
from ..check.weakening import compare, weakens_at
from ..git.trunk import base_of, require_trunk
from ..ledger import refs
from ..ledger.union import Union
from ..snapshot import Snapshot
from ..workspace import Workspace
from .remote import Remote


def with_fork(workspace: Workspace, source: str, snapshot: Snapshot, since: str | None) -> tuple[Ledger, str]:
    """This clone's ledger with the events that it admits from the fork's, and why that was unreadable, or "".

    A fork that cannot be read adds nothing. That excuses no drift, so a check goes on, with a warning.
    """
    own = workspace.ledger()
    tip = _local_tip(workspace, source)
    try:
        fork = workspace.store.union([tip or Remote(workspace.repo, source, refs.FORKS).fetch()])
        fork.require_whole()
    except HibiError as error:
        workspace.console.warn(f"the fork's claims are left out, since they cannot be read: {error.message}")
        return own, error.message
    return own.with_events(admitted(workspace, own, fork, snapshot, since)), ""


def fetch_fork(workspace: Workspace, source: str) -> Union:
    """From a ref here, or else a remote's name, URL or path. A fork with no ledger has an empty one."""
    tip = _local_tip(workspace, source) or Remote(workspace.repo, source, refs.FORKS).fetch()
    return workspace.store.union([tip])


def admitted(
    workspace: Workspace, own: Ledger, fork: Union, snapshot: Snapshot, since: str | None = None
) -> list[Event]:
    """The fork's events that are in force in the snapshot, and ask no less of a claim than this ledger."""
    known = own.headings.keys() | own.revoked | fork.ledger.revoked
    news = map(fork.ledger.event, sorted(fork.ledger.headings.keys() - known))
    offered = [event for event in news if isinstance(event, (Attest, Retire, LifecycleEvent))]
    return list(_Admission(workspace, own, offered, snapshot, since).taken()) if offered else []


def _local_tip(workspace: Workspace, source: str) -> str | None:
    """None if the source is another repository."""
    repo = workspace.repo
    tip = repo.peel(source) if source not in repo.remotes() else None
    if tip is None and source.startswith("refs/"):
        raise HibiError(f"there is no ref {source}", "Fetch the fork's ledger to it, or give the fork's URL.")
    return tip


class _Admission:
    def __init__(
        self,
        workspace: Workspace,
        own: Ledger,
        offered: Sequence[Event],
        snapshot: Snapshot,
        since: str | None,
    ) -> None:
        self.repo, self.own, self.offered, self.snapshot = workspace.repo, own, offered, snapshot
        self.at = cache(lambda commit: Checker(workspace, own, workspace.snapshots.at(commit), blame=False))
        self.here = Checker(workspace, own, snapshot, blame=False)
        self.united = Checker(workspace, own.with_events(offered), snapshot, blame=False)
        if since:
            self.fork_point = self.repo.merge_base(self.repo.resolve(since), *snapshot.tips)
        else:
            require_trunk(self.repo)
            self.fork_point = base_of(self.repo, snapshot.tips)

    def taken(self) -> Iterator[Event]:
        claims = sorted({one.subject for one in self.offered if not isinstance(one, LifecycleEvent)})
        self.united.find(claims)
        yield from filter(None, map(self._best, claims))
        for event in self.offered:
            if not isinstance(event, LifecycleEvent) or not self.repo.is_commit(event.base):
                continue
            if applies(self.united, event) and not applies(self.at(event.base), event):
                yield event

    def _best(self, id: str) -> ClaimEvent | None:
        """The fork's event that is in force, once those that may not be taken are set aside."""
        ledger, standings = self.united.ledger, self.united.standings
        claim, event = ledger.claim(id), self.united.standing(id).event
        while event and event.id not in self.own.headings:
            if self._may_take(event):
                return event
            claim = ledger.part(one.id for one in claim.events if one.id != event.id).claim(id)
            event = (standings.evident(claim) or standings.find([claim], blame=False)[0]).event
        return None

    def _may_take(self, event: ClaimEvent) -> bool:
        old = self.here.in_force(event.subject)
        if isinstance(event, Retire):
            # It needs the attestation that it ends, which only the fork may have.
            if event.saw[0] is True or event.subject not in self.own.claims:
                return False
        elif isinstance(old, Attest) and (self._asks_less(old, event) or self._drops_more(old, event)):
            return False
        if self.fork_point and self.fork_point != self.snapshot.commit:
            return not weakens_at(self.at(self.fork_point), event)
        # After the merge, only the event's base tells where the change began. It must bear that out.
        weakens_here = compare(self.here, old, event)
        if not self.united.timeline.contains(self.snapshot.id, event.base):
            return not weakens_here
        before = self.at(event.base)
        return not weakens_at(before, event) and not (weakens_here and not before.in_force(event.subject))

    def _asks_less(self, old: Attest, new: Attest) -> bool:
        """Whether it has a weaker term, or drops a side whose span is still there."""
        is_extended = old.terms.ttl and new.terms.ttl and expiry(new.terms.ttl) > expiry(old.terms.ttl)
        dropped = dropped_sides(old, new, self.here.matches(old), self.here.matches(new))
        is_there = any(found.state not in ("orphaned", "ambiguous") for found in dropped)
        return bool(weaker_term(old.terms, new.terms) or is_extended or is_there)

    def _drops_more(self, old: Attest, new: Attest) -> bool:
        """Whether it claims to drop a demand that has not arrived here, and so would drop it later."""
        claim, theirs = self.own.claim(old.subject), self.united.ledger.claim(old.subject).demands(new)
        here = kept(self.here.standing(old.subject).demands or claim.demands(old))
        for name, demand in theirs.items():
            ours = [claim.demands(one)[name] for one in claim.attestations if name in claim.demands(one)]
            is_news = bool(ours) and all(one.rank != demand.rank for one in ours)
            if new.changes and demand.fate is Fate.DROPPED and is_news and name not in here:
                return True
        return False
