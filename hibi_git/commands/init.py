"""`hibi init`: the ledger and the fetch refspec."""

from typing import Literal

from ..git.trunk import default_remote
from ..ledger import refs
from ..record.writer import Writer
from ..results import Result
from ..sync.remote import Remote
from ..sync.setup import adopt_remote_ledger
from ..workspace import Workspace


class InitResult(Result, kw_only=True):
    action: Literal["init"] = "init"
    outcome: Literal["created", "fetched", "present"]
    ref: str = refs.NOTES
    remote: str | None
    claims: int


def init(workspace: Workspace, offline: bool) -> InitResult:
    store, name = workspace.store, default_remote(workspace.repo)
    present = store.exists
    if not (present or offline):
        adopt_remote_ledger(workspace)
    outcome: Literal["created", "fetched", "present"] = (
        "present" if present else "fetched" if store.exists else "created"
    )
    if outcome == "created":
        writer = Writer(workspace)
        writer.reread()
        writer.upgrade()  # a ledger with no event at all is taken for one in the first format
        writer.publish("Start the ledger")
    else:
        store.write("Merge ledgers")
    if name:
        Remote(workspace.repo, name).add_refspec()
    return InitResult(outcome=outcome, remote=name, claims=len(workspace.ledger().claims))
