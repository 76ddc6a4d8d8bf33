"""Restoring damaged notes from the ledger's own history."""

from ..errors import Damaged
from .notes import listing, read_note
from .store import Store


def restore_notes(store: Store) -> list[str]:
    """Put back the last good version of each. Returns the keys of those that never had one."""
    union = store.current()
    restored: dict[str, set[bytes]] = {key: set() for key, _ in union.unrepaired}
    # Each line of history may have a last good version of its own.
    todo = [(tip, frozenset(restored)) for tip in union.listings]
    seen = set(todo)
    while todo:
        commit, wanted = todo.pop()
        notes = listing(store.repo, commit)
        good = {key for key in wanted if key in notes and _is_readable(store, notes[key])}
        for key in good:
            restored[key].update(read_note(store.repo, notes[key]))
        if still := frozenset(key for key in wanted - good if key in notes):
            below = {(parent, still) for parent in store.repo.commit(commit).parents} - seen
            todo += below
            seen |= below
    store.write("Repair the ledger", restored, repairing=True)
    return sorted(key for key, events in restored.items() if not events)


def _is_readable(store: Store, blob: str) -> bool:
    try:
        store.index.entries(blob)
    except Damaged:
        return False
    return True
