"""The ledger only grows: what a push may not do to it."""

from hibi_engine.errors import HibiError

from ..ledger.notes import describe_damage
from ..ledger.refs import NOTES
from ..results import Data
from ..workspace import Workspace
from .push import Update

USE_SYNC = "Publish claims with `hibi sync`, which unites your ledger with the server's."


class Refusal(Data):
    reason: str
    hint: str


def refusal(workspace: Workspace, update: Update) -> Refusal | None:
    """How the update would harm the ledger, if it would."""
    repo, (ref, old, new) = workspace.repo, update
    if ref != NOTES:
        # Clones fetch the ledger by a glob, and a ref below its name would stand in its way.
        if new and ref.startswith(NOTES) and (ref.endswith("/hibi") or ref.startswith(f"{NOTES}/")):
            return Refusal(f"clones would take {ref} for the ledger", "Give it another name.")
        return None
    if new is None:
        return Refusal(f"it deletes the ledger, {NOTES}", "To stop enforcing a claim, use `hibi retire`.")
    if old != repo.ref(NOTES):
        # Git would refuse only this ref, and take branches that were judged by events that it drops.
        return Refusal("another push has just moved the ledger", "Run `hibi sync`, and push again.")
    if not repo.is_commit(new):
        return Refusal(f"it points {NOTES} at something that is not a commit", USE_SYNC)
    if old and not repo.descends(new, old):
        purge = "To purge an event, ask the administrator to set hibi.gate.mode to warn for that push."
        return Refusal("it rewinds or rewrites the ledger", f"{USE_SYNC} {purge}")
    before, after = workspace.store.union([old]), workspace.store.union([new])
    try:
        damaged = after.damaged
    except HibiError as error:
        return Refusal(error.message, "Ask the administrator to upgrade hibi on the server.")
    for (key, _), cause in damaged.items():
        hint = "Run `hibi doctor --repair`, then `hibi sync`."
        return Refusal(describe_damage(key, cause), hint)
    if lost := len(before.ids - after.ids):
        return Refusal(f"it drops {lost:,} of the ledger's events", USE_SYNC)
    return None
