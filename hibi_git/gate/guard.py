"""The ledger only grows: what a push may not do to it, and what it does that others should know."""

from collections.abc import Iterator, Mapping
from itertools import islice

from hibi_engine.errors import HibiError
from hibi_engine.events import Attest
from hibi_engine.ledger import Ledger

from ..check.checker import Checker
from ..check.weakening import compare
from ..ledger.notes import describe_damage
from ..ledger.refs import NOTES
from ..results import Data, Location
from ..workspace import Workspace
from .push import Update

WATCHED_REFS = 20  # on how many a change to the ledger is looked at
USE_SYNC = "Publish claims with `hibi sync`, which unites your ledger with the server's."


class Refusal(Data):
    reason: str
    hint: str


class Weakened(Data):
    ref: str
    assertion_id: str
    location: Location
    text: str
    how: str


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


def weakened(workspace: Workspace, old: Ledger, new: Ledger, tips: Mapping[str, str]) -> Iterator[Weakened]:
    """The claims of which the new ledger asks less, each at the first of the refs where it does."""
    touched = {id for id, events in old.claims.items() if events != new.claims.get(id)}
    for ref, commit in islice(tips.items(), WATCHED_REFS):
        if not touched:
            break
        was, now = (Checker(workspace, ledger, workspace.snapshots.at(commit)) for ledger in (old, new))
        for id in sorted(touched):
            before, after = was.standing(id).event, now.standing(id).event
            if not isinstance(before, Attest) or before == after:
                continue
            if how := compare(now, before, after) if after else "revokes the claim":
                touched.remove(id)
                doc = was.verdict(id).doc
                yield Weakened(ref, id, Location(doc.file, doc.line or None), before.text, how)
