"""A contributor's ledger. It has passed no review, so only what their change brings is taken from it."""

from functools import cache

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, ClaimEvent, Event, LifecycleEvent, Retire
from hibi_engine.ledger import Ledger

from ..check.checker import Checker
from ..check.documents import applies
from ..check.weakening import compare, weakens_at
from ..git.trunk import base_of
from ..ledger import refs
from ..ledger.union import Union
from ..snapshot import Snapshot
from ..workspace import Workspace
from .remote import Remote


def fetch_fork(workspace: Workspace, source: str) -> Union:
    """From a ref here, or else a remote's name, URL or path. A fork with no ledger has an empty one."""
    if source.startswith("refs/") or (source not in workspace.repo.remotes() and workspace.repo.peel(source)):
        if (tip := workspace.repo.peel(source)) is None:
            raise HibiError(
                f"there is no ref {source}", "Fetch the fork's ledger to it, or give the fork's URL."
            )
    else:
        tip = Remote(workspace.repo, source, refs.FORKS).fetch()
    return workspace.store.union([tip])


def admitted(
    workspace: Workspace, own: Ledger, fork: Union, snapshot: Snapshot, since: str | None = None
) -> list[Event]:
    """The fork's events that are in force in the snapshot, and weaken nothing that the trunk had before."""
    known = own.headings.keys() | own.revoked | fork.ledger.revoked
    news = map(fork.ledger.event, sorted(fork.ledger.headings.keys() - known))
    offered = [event for event in news if isinstance(event, (Attest, Retire, LifecycleEvent))]
    repo = workspace.repo
    at = cache(lambda commit: Checker(workspace, own, workspace.snapshots.at(commit)))
    here = Checker(workspace, own, snapshot)
    united = Checker(workspace, own.with_events(offered), snapshot)
    fork_point = (
        repo.merge_base(repo.resolve(since), *snapshot.tips) if since else base_of(repo, snapshot.tips)
    )

    def is_safe(event: ClaimEvent) -> bool:
        weakens_here = compare(here, here.standing(event.subject).event, event)
        if fork_point and fork_point != snapshot.commit:
            return not weakens_at(at(fork_point), event)
        # After the merge, only the event's base tells where the change began. It must bear that out.
        if not repo.is_commit(event.base) or not united.timeline.contains(snapshot.id, event.base):
            return not weakens_here
        before = at(event.base)
        return not weakens_at(before, event) and not (
            weakens_here and before.standing(event.subject).event is None
        )

    taken: list[Event] = []
    for claim in {event.subject for event in offered if not isinstance(event, LifecycleEvent)}:
        events = list(united.ledger.claims.get(claim, ()))
        while (event := united.standing_of(events).event) and event.id not in known:
            if is_safe(event):
                # A retirement needs the attestation that it ends, which only the fork may have.
                taken += [event] if isinstance(event, Attest) or claim in own.claims else []
                break
            events = [other for other in events if other is not event]
    marks = (event for event in offered if isinstance(event, LifecycleEvent) and repo.is_commit(event.base))
    return taken + [mark for mark in marks if applies(united, mark) and not applies(at(mark.base), mark)]
