"""The refs that hold the ledger, and moving them safely."""

import shlex
import time
from collections.abc import Iterator, Mapping

from hibi_engine.errors import HibiError

from ..git import GitFailed, Repository
from ..git.recovery import locks

NOTES = "refs/notes/hibi"
KEPT = "refs/hibi/local"  # the last local write, out of reach of `+refs/notes/*:refs/notes/*`
TRACKING = "refs/hibi/remotes/"
SYNCED = "refs/hibi/synced/"  # each remote's ledger as the last sync left it
FORKS = "refs/hibi/forks/"  # never read unless asked for

PRUNE_SUBJECT = "Notes removed by 'git notes prune'"
STALE_LOCK_SECONDS = 3


def refspec(destination: str) -> str:
    """A glob, because git fails a fetch whose exact refspec is missing on the remote."""
    return f"+{NOTES}*:{destination}*"


def ledger_refs(repo: Repository) -> dict[str, str]:
    found = repo.refs("refs/hibi/") | {NOTES: repo.ref(NOTES) or ""}
    fetched = (name for name in found if name.startswith(TRACKING) and name.endswith("/hibi"))
    return {name: found[name] for name in (NOTES, KEPT, *fetched) if found.get(name)}


def ledger_tips(repo: Repository) -> list[str]:
    """The commits whose union is the ledger as this clone knows it."""
    return [found for tip in dict.fromkeys(ledger_refs(repo).values()) for found in unpruned(repo, tip)]


def unpruned(repo: Repository, tip: str) -> Iterator[str]:
    """The tip, and what it held before git dropped the notes of documents that were never committed."""
    if not repo.is_commit(tip):
        hint = "Run `hibi doctor --repair`."
        raise HibiError(f"a ledger ref points to {tip}, which is damaged or is not a commit", hint)
    yield tip
    if repo.subject(tip) == PRUNE_SUBJECT:
        for parent in repo.commit(tip).parents:
            yield from unpruned(repo, parent)


def attempts(seconds: float) -> Iterator[None]:
    """Yields at once, then after jittered pauses, until the time is up."""
    deadline, pause = time.monotonic() + seconds, 0.02
    yield
    import random

    while time.monotonic() < deadline:
        time.sleep(random.uniform(0, pause))
        pause = min(pause * 2, 2.0)
        yield


def swap(repo: Repository, expected: Mapping[str, str | None], new: str) -> bool:
    """Move all the refs to `new`, or none. False when another writer moved one first."""
    try:
        repo.update_refs(((name, new, old or "") for name, old in expected.items()), STALE_LOCK_SECONDS)
    except GitFailed as error:
        if any(repo.ref(name) != old for name, old in expected.items()):
            return False
        for lock in locks(repo, expected):
            hint = f"If no git or hibi command is running, run `rm {shlex.quote(str(lock))}` and try again."
            raise HibiError(f"the ledger is locked by {lock}", hint) from None
        hint = "Check that the repository is writable and that the disk has room. The ledger is unchanged."
        raise HibiError(error.message, hint) from None
    return True
