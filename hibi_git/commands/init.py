"""`hibi init`: the ledger and the fetch refspec."""

from typing import Literal

from ..git.trunk import default_remote
from ..project import Project
from ..results import Result
from ..share.remote import Remote
from ..share.setup import adopt_remote_ledger
from ..store import refs


class InitResult(Result, kw_only=True):
    action: Literal["init"] = "init"
    outcome: Literal["created", "fetched", "present"]
    ref: str = refs.NOTES
    remote: str | None
    claims: int


def init(project: Project, offline: bool) -> InitResult:
    store, name = project.store, default_remote(project.repo)
    present = store.exists
    if not (present or offline):
        adopt_remote_ledger(project)
    outcome: Literal["created", "fetched", "present"] = (
        "present" if present else "fetched" if store.exists else "created"
    )
    store.write("Start the ledger" if outcome == "created" else "Merge ledgers")
    if name:
        Remote(project.repo, name).add_refspec()
    return InitResult(outcome=outcome, remote=name, claims=len(project.ledger().claims))
