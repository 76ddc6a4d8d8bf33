"""Claims that were purged. Their text is gone, so only the paths that they pinned tell what they guarded."""

from collections.abc import Iterator

from hibi_engine.events import Attest, Revoke
from hibi_engine.text import digest

from ..results import Location, iso_time
from ..snapshot import Snapshot
from .checker import Checker
from .rows import Weakened

PURGED_TEXT = "(its text was purged)"


def purged_ahead(now: Checker, before: Snapshot) -> Iterator[Weakened]:
    """The purged claims whose files this change is the first to edit. Later changes are spared the notice."""
    ledger, snapshots = now.ledger, now.workspace.snapshots
    events = (ledger.event(one.id) for one in ledger.headings.values() if one.purges)
    purges = {one.subject: one for one in events if isinstance(one, Revoke) and one.files}
    if not purges:
        return
    edited = {digest(path): path for path in now.snapshot.changes_since(before.commit)}
    for claim, purge in sorted(purges.items()):
        then = snapshots.at(purge.base) if now.workspace.repo.is_commit(purge.base) else before
        paths = (edited[file] for file in purge.files if file in edited)
        path = next((path for path in paths if then.blob(path) == before.blob(path)), None)
        if path and not (claim in ledger.claims and isinstance(now.in_force(claim), Attest)):
            who = purge.id, purge.author, iso_time(purge.time), purge.reason
            notes = [f"it pinned {path}, which is edited here, and it can no longer be judged"]
            yield Weakened(claim, Location(path, None), PURGED_TEXT, "purges the claim", *who, False, notes)
