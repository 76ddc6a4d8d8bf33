"""The notes tree: a note for each document version, under that version's blob id."""

import re
from collections.abc import Collection, Iterable, Mapping

from hibi_engine.errors import HibiError
from hibi_engine.thresholds import MAX_NOTE_BYTES

from ..errors import Damaged
from ..git import Repository
from ..git.trees import Trees

Listing = dict[str, str]  # the document's blob id: the note's
_KEY = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


def is_key(name: str) -> bool:
    return bool(_KEY.fullmatch(name))


def describe_damage(key: str, cause: str, verb: str = "is") -> str:
    if is_key(key):
        return f"the note for {key} {verb} damaged: {cause}"
    return f"{key} {verb} in the ledger's tree, and {cause}"


def listing(repo: Repository, tip: str) -> Listing:
    """Git may have fanned the names out to any depth. A file that is not named like a note keeps its path."""
    files = Trees(repo).diff("", repo.commit(tip).tree)
    return {key if is_key(key := path.replace("/", "")) else path: blob for path, _, blob in files}


def read_note(repo: Repository, blob: str) -> list[bytes]:
    from . import codec  # a read that the index answers needs no CBOR

    repo.fetch_missing([blob])
    if not repo.is_readable(blob):
        raise Damaged("git cannot read it")
    if repo.size(blob) > MAX_NOTE_BYTES:
        raise Damaged(f"it is larger than {MAX_NOTE_BYTES >> 20} MiB")
    return codec.split_note(repo.read(blob))


def write_note(repo: Repository, events: Iterable[bytes]) -> str:
    from . import codec

    note = codec.encode_note(events)
    if len(note) > MAX_NOTE_BYTES:
        limit = f"{MAX_NOTE_BYTES >> 20} MiB"
        raise HibiError(f"the claims of one document would pass {limit}", "Anchor to shorter spans.")
    return repo.write_blob(note)


def write_tree(repo: Repository, notes: Listing, earlier: Mapping[str, Listing]) -> str:
    """In git's fan-out. `earlier` gives the listings of some commits, whose unchanged buckets are reused."""
    buckets = _buckets(notes)
    trees: dict[str, str] = {}
    for tip, old in earlier.items():
        stored = Trees(repo).entries(repo.commit(tip).tree)
        same = (name for name, bucket in _buckets(old).items() if bucket == buckets.get(name))
        trees.update({name: stored[name][1] for name in same if _is_whole(stored, name, buckets[name])})
    for name in buckets.keys() - trees.keys():
        trees[name] = repo.write_tree(buckets[name], of_trees=False)
    return repo.write_tree(trees, of_trees=True)


def _buckets(notes: Listing) -> dict[str, Listing]:
    buckets: dict[str, Listing] = {}
    for key, blob in notes.items():
        buckets.setdefault(key[:2], {})[key[2:]] = blob
    return buckets


def _is_whole(stored: Mapping[str, tuple[bytes, str]], name: str, keys: Collection[str]) -> bool:
    """Git itself may have left some of a bucket's notes at the top."""
    return name in stored and not any(name + key in stored for key in keys)
