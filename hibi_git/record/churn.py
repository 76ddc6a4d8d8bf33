"""How often anchors would have gated in the last year. The work is bounded, however long the history."""

from collections.abc import Collection
from typing import NamedTuple

from hibi_engine.anchor import find
from hibi_engine.errors import HibiError
from hibi_engine.model import Side
from hibi_engine.text import Text

from ..git import GitFailed, history
from ..snapshot import Snapshot

YEAR_SECONDS = 365 * 86_400
MAX_COMMITS = 2_000
# Work is counted in characters parsed, and not by the clock, so that the answer is the same every time.
MAX_WORK = 800_000
READING = 0.03  # what a character costs to read
GRADING = 3  # what a character of a span costs to compare


class Churn(NamedTuple):
    gates: dict[tuple[Side, ...], int]  # for each anchor
    since: int | None  # when the count starts, if that is less than a year ago


class _Version(NamedTuple):
    """A file as it was before a commit."""

    commit: str
    time: int
    path: str
    blob: str


class _Watch:
    """One side, followed back through the versions of its file."""

    def __init__(self, side: Side, text: Text) -> None:
        self.side = side
        self.changed_by: set[str] = set()
        self._digest = ""
        self._passage = ""
        self.look(text, "")

    def has_stirred(self, text: Text) -> bool:
        """Most versions have the same text in the same surroundings, and need no parsing."""
        return self._passage not in text.content

    def look(self, text: Text, commit: str) -> None:
        found = find(self.side, text)
        if not found.span:  # it did not exist yet, and nor could a claim on it
            self._passage = ""
            return
        if commit and found.digest != self._digest:
            self.changed_by.add(commit)
        quote = text.quote(found.span)
        self._digest, self._passage = found.digest, quote.prefix + quote.exact + quote.suffix


def churn(snapshot: Snapshot, anchors: Collection[tuple[Side, ...]]) -> Churn | None:
    """None where there is no history to count in."""
    snapshots, tip = snapshot.snapshots, snapshot.snapshots.at(snapshot.commit)
    try:
        sides = {side: text for anchor in anchors for side in anchor if (text := tip.text(side.file))}
        versions, since = _versions(tip, {side.file for side in sides}) if sides else ([], tip.time)
    except HibiError:
        return None
    paths = {version.path for version in versions}
    watches = {side: _Watch(side, text) for side, text in sides.items() if side.file in paths}
    work = 0.0
    for version in versions:
        # A partial clone fetches nothing for this.
        if not snapshot.repo.has(version.blob) or work + snapshot.repo.size(version.blob) > MAX_WORK:
            since = version.time
            break
        try:
            text = snapshots.text(version.path, version.blob)
        except HibiError:
            continue
        stirred = [w for w in watches.values() if w.side.file == version.path and w.has_stirred(text)]
        work += len(text.content) * (1 if stirred else READING)
        for watch in stirred:
            watch.look(text, version.commit)
            work += GRADING * len(watch.side.quote.exact if watch.side.quote else "")
    if since is not None and since >= tip.time:
        return None
    commits = {anchor: (watches[side].changed_by for side in anchor if side in watches) for anchor in anchors}
    return Churn({anchor: len(set().union(*sets)) for anchor, sets in commits.items()}, since)


def _versions(tip: Snapshot, paths: Collection[str]) -> tuple[list[_Version], int | None]:
    """Down the first parents, newest first; and the time at which the search ended, if it ended early."""
    since = max(0, tip.time - YEAR_SECONDS)
    line = history.commits(tip.repo, [tip.commit], first_parent=True, since=since, most=MAX_COMMITS)
    if not (pairs := {commit: parents[0] for commit, (_, parents) in reversed(line.items()) if parents}):
        return [], tip.time
    try:
        changes = history.changes(tip.repo, pairs, paths, offline=True)
    except GitFailed:
        return [], tip.time
    versions = [
        _Version(commit, line[commit][0], one.path, one.old)
        for commit, changed in changes.items()
        for one in changed
        if one.old
    ]
    oldest = next(iter(line))
    is_cut = len(line) == MAX_COMMITS or oldest in tip.repo.shallow_commits
    return versions, line[oldest][0] if is_cut else None
