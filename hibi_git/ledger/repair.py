"""Mending the ledger: its notes from their own history, and its refs from their logs."""

from collections.abc import Mapping
from itertools import chain

from hibi_engine.errors import HibiError

from ..errors import Damaged
from ..git import Repository
from ..git.recovery import delete_ref, earlier_values, remove_empty_objects
from . import refs
from .notes import is_key, listing, read_note
from .store import Store


def restore_notes(store: Store) -> list[str]:
    """Put back the last good version of each. Returns the names of those that never had one."""
    union = store.current()
    restored: dict[str, set[bytes]] = {key: set() for key, _ in union.unrepaired if is_key(key)}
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
    hopeless = [key for key, events in restored.items() if not events]
    for path, blob in union.unrepaired:
        if not is_key(path) and _is_readable(store, blob):
            restored.setdefault(_key_in(store.repo, path), set()).update(read_note(store.repo, blob))
        elif not is_key(path):
            hopeless.append(path)
    remove_empty_objects(store.repo)
    store.write("Repair the ledger", restored, repairing=True)
    return sorted(hopeless)


def torn_refs(repo: Repository) -> dict[str, str]:
    """The ledger's refs whose commits cannot be read whole, as after a power cut."""
    own = refs.ledger_refs(repo) | repo.refs(refs.SYNCED)
    return {name: tip for name, tip in own.items() if not _is_whole(repo, tip)}


def rewind_refs(repo: Repository, torn: Mapping[str, str]) -> None:
    """Put each local ref back to the last commit that is whole. Delete the others: a sync restores them."""
    parents = (parent for tip in torn.values() if repo.is_commit(tip) for parent in repo.commit(tip).parents)
    candidates = chain(earlier_values(repo, refs.NOTES), parents)
    earlier = next((tip for tip in candidates if _is_whole(repo, tip)), None)
    for name in torn:
        if earlier and name in (refs.NOTES, refs.KEPT):
            repo.update_refs([(name, earlier, None)])
        else:
            delete_ref(repo, name)
    remove_empty_objects(repo)


def _is_whole(repo: Repository, tip: str) -> bool:
    try:
        listing(repo, tip)
    except HibiError:
        return False
    return True


def _key_in(repo: Repository, path: str) -> str:
    """The name of a note that was moved into a folder. Any name will do, since events are read from all."""
    key = path.replace("/", "")[-2 * repo.id_bytes :]
    return key if is_key(key) else repo.blob_id(b"")


def _is_readable(store: Store, blob: str) -> bool:
    try:
        store.index.entries(blob)
    except Damaged:
        return False
    return True
