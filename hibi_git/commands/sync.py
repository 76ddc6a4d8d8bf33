"""`hibi sync`: exchange the ledger with a remote."""

from typing import Literal

from msgspec.structs import asdict

from hibi_engine.errors import HibiError

from ..results import Result
from ..sync.exchange import Request, exchange
from ..sync.remote import Remote
from ..workspace import Workspace


class SyncResult(Result, kw_only=True):
    action: Literal["sync"] = "sync"
    remote: str
    fetched: int
    pushed: int
    kept_back: int
    needs_upgrade: int
    adopted: int  # from a fork
    rewound: bool
    restored: int
    purge_pending: bool
    server_said: list[str]


def sync(workspace: Workspace, address: str | None, request: Request, fork: str | None) -> SyncResult:
    if request.fetch_only and request.upgrade:
        raise HibiError("--upgrade pushes, and --fetch-only does not", "Give one of them.")
    remote = Remote.chosen(workspace.repo, address)
    fetched = adopted = 0
    if fork is not None or request.upgrade:
        fetched = exchange(workspace, remote, Request(fetch_only=True)).fetched
    if fork is not None:
        adopted = _adopt(workspace, fork)
    if request.upgrade:
        _upgrade(workspace)
    report = exchange(workspace, remote, request)
    report.fetched += fetched
    return SyncResult(remote=remote.label, adopted=adopted, **asdict(report))


def _upgrade(workspace: Workspace) -> None:
    from ..record.writer import LEDGER_ITSELF, Writer

    writer = Writer(workspace)
    if LEDGER_ITSELF not in writer.ledger.about:
        writer.upgrade()
        writer.publish("Upgrade the ledger")


def _adopt(workspace: Workspace, source: str) -> int:
    from ..ledger.commits import encoded_events
    from ..sync.forks import admitted, fetch_fork

    fork = fetch_fork(workspace, source)
    events = admitted(workspace, workspace.ledger(), fork, workspace.snapshot("HEAD"))
    workspace.store.write("Adopt from a fork", encoded_events(fork, {event.id for event in events}))
    return len(events)
