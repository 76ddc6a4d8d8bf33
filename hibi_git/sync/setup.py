"""A clone's first contact with the ledger."""

from hibi_engine.errors import HibiError

from ..git.trunk import default_remote
from ..workspace import Workspace
from .remote import Remote


def adopt_remote_ledger(workspace: Workspace) -> Remote | None:
    """Fetch the default remote's ledger, if there is a remote, so that no second one is started."""
    if (name := default_remote(workspace.repo)) is None:
        return None
    remote = Remote(workspace.repo, name)
    try:
        remote.fetch()
    except HibiError as error:
        hint = "It may have a ledger already. Try again when it can be reached, or run `hibi init --offline`."
        raise HibiError(error.message, hint) from None
    remote.add_refspec()
    remote.learn_trunk()
    return remote
