"""The resolvers that the manifest lists, and what each may be asked."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from hibi_engine.model import BUILT_IN_KINDS
from hibi_engine.remarks import Advisory

from ..config import ResolverEntry
from ..console import Console
from ..git.settings import environment_outside
from ..resolver.protocol import DescribeResult, RpcRequest
from ..workspace import Workspace
from .client import Client, Fault

SHOWN_LOG_LINES = 10


class Resolver:
    """One that failed to describe itself has its fault in `client`, and no role."""

    def __init__(self, client: Client, console: Console) -> None:
        self.client, self.entry, self.name = client, client.entry, client.entry.name
        self._console, self._warned = console, False
        try:
            described = client.ask(RpcRequest(0, "describe"), DescribeResult)
        except Fault as fault:
            client.fault, described = str(fault), DescribeResult("", "", [])
        listed = self.entry.kinds
        self.advisory = described.advisory
        self.kinds = set(described.kinds if listed is None else listed)
        self.advises_on_all = self.advisory and listed is None and not self.kinds
        self.verifier_kinds = [] if self.advisory else described.verifier_kinds
        self.refused = set() if self.advisory or self.entry.override else self.kinds & {*BUILT_IN_KINDS}
        self.kinds -= self.refused

    def admitted(self, advisories: Iterable[Advisory]) -> tuple[Advisory, ...]:
        given = tuple(advisories)
        kept = tuple(one for one in given if one.provenance or not self.entry.model_backed)
        if len(kept) < len(given) and not self._warned:
            self._warned = True
            self._console.warn(
                f"dropped advisories of the modelBacked resolver {self.name}: they have no provenance"
            )
        return kept


def launch(
    workspace: Workspace, entries: Sequence[ResolverEntry], stack: ExitStack, root: Path, folder: Path
) -> list[Resolver]:
    """They end with the stack. All start before any is waited for."""
    environment = environment_outside(workspace.repo) if entries else {}
    clients = []
    for entry in entries:
        clients.append(Client(entry, root, folder, environment))
        stack.callback(_close, clients[-1], workspace.console)
    return [Resolver(client, workspace.console) for client in clients]


def _close(client: Client, console: Console) -> None:
    for line in client.close().splitlines()[-SHOWN_LOG_LINES:]:
        console.warn(f"{client.entry.name}: {line}")
