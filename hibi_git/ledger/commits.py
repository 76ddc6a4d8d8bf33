"""Making notes commits."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from hibi_engine.errors import HibiError

from ..git import GitFailed, Repository
from ..git.settings import author
from .codec import event_id
from .notes import Listing, read_note, write_note, write_tree
from .union import Union

Additions = Mapping[str, Collection[bytes]]  # encoded events, by the key of their note


def united_tree(union: Union, added: Additions, dropped: Collection[str] = ()) -> str:
    """A tree with every readable event of the union and the added ones, less the dropped."""
    repo, tainted = union.repo, union.holders(dropped)
    notes: Listing = {}
    for key in union.readable.keys() | added.keys():
        versions = union.readable.get(key, set())
        if len(versions) == 1 and key not in added and not versions & tainted:
            (notes[key],) = versions
            continue
        events = {*added.get(key, ()), *(event for blob in versions for event in read_note(repo, blob))}
        if events := {event for event in events if not dropped or event_id(event) not in dropped}:
            notes[key] = write_note(repo, events)
            union.index.add(notes[key], events)
    return write_tree(repo, notes, union.listings)


def commit(repo: Repository, tree: str, tips: Iterable[str], message: str) -> str:
    """A commit with this tree that descends from all the tips: one of them, if it will do."""
    parents = _independent(repo, list(dict.fromkeys(tips)))
    if len(parents) == 1 and repo.commit(parents[0]).tree == tree:
        return parents[0]
    author(repo)
    signed = repo.flag("commit.gpgSign")
    try:
        return repo.write_commit(tree, parents, _as_the_server_wants(repo, message), signed)
    except GitFailed as error:
        causes = "that git can sign a commit" if signed else "that the disk has room"
        raise HibiError(error.message, f"Check {causes}. The ledger is unchanged.") from None


def _as_the_server_wants(repo: Repository, message: str) -> str:
    template = ["{}", *repo.config("hibi.commitMessage")][-1] or "{}"
    return template.replace("{}", message)


def encoded_events(union: Union, ids: Collection[str]) -> Additions:
    holders, found = union.holders(ids), dict[str, set[bytes]]()
    for key, versions in union.readable.items():
        for blob in versions & holders:
            found.setdefault(key, set()).update(e for e in read_note(union.repo, blob) if event_id(e) in ids)
    return found


def _independent(repo: Repository, tips: Sequence[str]) -> list[str]:
    return [tip for tip in tips if not any(other != tip and repo.descends(other, tip) for other in tips)]
