"""Whole documents from one commit to another: their words, their edits and their new names."""

from collections import Counter
from heapq import nsmallest
from itertools import pairwise

from hibi_engine.banner import spans
from hibi_engine.prose import family
from hibi_engine.text import WORD, digest
from hibi_engine.thresholds import RENAME_SIMILARITY

from ..git import history
from ..snapshot import Snapshot, Unreadable

Trail = tuple[str, str]  # a document's path, and the last commit known to hold it; no path once that is taken
_TRACES = 16


def words_digest(snapshot: Snapshot, path: str) -> str:
    return digest(*_content(snapshot, path).split()) if snapshot.blob(path) else ""


def traces(before: Snapshot, old: str, after: Snapshot, new: str, most: int = _TRACES) -> list[str]:
    """Fingerprints of the longest words that an edit added or removed."""
    was, now = (Counter(WORD.findall(_content(*version))) for version in ((before, old), (after, new)))
    changes = [*(f"+{word}" for word in now - was), *(f"-{word}" for word in was - now)]
    return [digest(one)[:6] for one in nsmallest(most, changes, key=lambda one: (-len(one), one))]


def renamed(before: Snapshot, after: Snapshot, path: str, barred: str = "") -> str:
    """The new file that a document has become, if its own is gone or holds another text."""
    if not before.blob(path) or is_like(before, after, path):
        return ""
    added = (one for one, (was, _) in after.changes_since(before.commit).items() if not was and one != barred)
    files = sorted(one for one in added if family(one) == family(path))
    files = [one for one in files if after.blob(one) == before.blob(path)] or files
    after.snapshots.prefetch(map(after.blob, files))
    old, name = _phrases(before, path), path.rpartition("/")[2]
    rows = ((_likeness(old, _phrases(after, one)), one.rpartition("/")[2] == name, one) for one in files)
    likeness, _, best = max(rows, default=(0, False, ""))
    return best if likeness >= RENAME_SIMILARITY else ""


def is_like(before: Snapshot, after: Snapshot, path: str) -> bool:
    if not (before.blob(path) and after.blob(path)):
        return False
    same = before.blob(path) == after.blob(path)
    return same or _likeness(_phrases(before, path), _phrases(after, path)) >= RENAME_SIMILARITY


def follow(trail: Trail, since: str, tip: Snapshot, barred: str) -> Trail:
    """Commit by commit, so that a rename is seen however much is rewritten before or after it."""
    path, at = trail[0], tip.snapshots.at
    for commit in reversed(history.touching(tip.repo, tip.commit, path, [since], first_parent=True)):
        trail = step(trail, at(next(iter(tip.repo.commit(commit).parents), "")), at(commit), barred)
        if trail[0] != path:
            return follow(trail, commit, tip, barred) if trail[0] else trail
    return trail


def step(trail: Trail, before: Snapshot, after: Snapshot, barred: str) -> Trail:
    path, holder = trail
    if not path or before.blob(path) == after.blob(path):
        return trail
    if not before.blob(path) and not is_like(after.snapshots.at(holder), after, path):
        return "", ""  # not restored: another document has taken the name
    path = renamed(before, after, path, barred) or path
    return path, (after if after.blob(path) else before).commit


def _content(snapshot: Snapshot, path: str) -> str:
    """Without banners, which `check --write` may add at any time."""
    if not (blob := snapshot.blob(path)):
        return ""
    try:
        content = snapshot.snapshots.text(path, blob).content
    except Unreadable:
        return blob
    for start, end in reversed(list(spans(content))):
        content = content[:start] + content[end:]
    return content


def _phrases(snapshot: Snapshot, path: str) -> set[tuple[str, str]]:
    return set(pairwise(["", *WORD.findall(_content(snapshot, path))]))


def _likeness(old: set[tuple[str, str]], new: set[tuple[str, str]]) -> float:
    return 2 * len(old & new) / max(1, len(old) + len(new))
