"""`hibi sync`: exchange the ledger with a remote."""

from typing import Literal

from msgspec.structs import asdict

from ..results import Result
from ..sync.exchange import exchange
from ..sync.remote import Remote
from ..workspace import Workspace


class SyncResult(Result, kw_only=True):
    action: Literal["sync"] = "sync"
    remote: str
    fetched: int
    pushed: int
    kept_back: int
    adopted: int  # from a fork
    rewound: bool
    restored: int
    purge_pending: bool


def sync(workspace: Workspace, address: str | None, fetch_only: bool, fork: str | None) -> SyncResult:
    remote = Remote.chosen(workspace.repo, address)
    fetched = adopted = 0
    if fork is not None:
        fetched, adopted = exchange(workspace, remote, fetch_only=True).fetched, _adopt(workspace, fork)
    report = exchange(workspace, remote, fetch_only)
    report.fetched += fetched
    return SyncResult(remote=remote.label, adopted=adopted, **asdict(report))


def _adopt(workspace: Workspace, source: str) -> int:
    from ..ledger.commits import encoded_events
    from ..sync.forks import admitted, fetch_fork

    fork = fetch_fork(workspace, source)
    events = admitted(workspace, workspace.ledger(), fork, workspace.snapshots.select("HEAD"))
    workspace.store.write("Adopt from a fork", encoded_events(fork, {event.id for event in events}))
    return len(events)
