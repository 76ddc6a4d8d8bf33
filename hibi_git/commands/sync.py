"""`hibi sync`: exchange the ledger with a remote."""

from typing import Literal

from msgspec.structs import asdict

from ..project import Project
from ..results import Result
from ..share.exchange import exchange
from ..share.remote import Remote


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


def sync(project: Project, address: str | None, fetch_only: bool, fork: str | None) -> SyncResult:
    remote = Remote.chosen(project.repo, address)
    fetched = adopted = 0
    if fork is not None:
        fetched, adopted = exchange(project, remote, fetch_only=True).fetched, _adopt(project, fork)
    report = exchange(project, remote, fetch_only)
    report.fetched += fetched
    return SyncResult(remote=remote.label, adopted=adopted, **asdict(report))


def _adopt(project: Project, source: str) -> int:
    from ..share.forks import admitted, fetch_fork
    from ..store.writing import encoded_events

    fork = fetch_fork(project, source)
    events = admitted(project, project.ledger(), fork, project.snapshots.select("HEAD"))
    project.store.write("Adopt from a fork", encoded_events(fork, {event.id for event in events}))
    return len(events)
