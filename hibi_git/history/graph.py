"""The commits under some tips, down to where the claims begin, and how each stands to the claims' bases."""

from collections.abc import Collection, Sequence
from functools import cached_property

from ..git import Repository, history
from ..git.history import Commits


def first_parents(commits: Commits, tip: str) -> dict[str, int]:
    """The line that readers saw, oldest first, with times that never run backwards."""
    line, latest = {}, commits[tip][0]
    while tip:
        time, parents = commits[tip]
        line[tip] = latest = min(time, latest)
        tip = next(iter(parents), "")
    return dict(reversed(line.items()))


class Graph:
    """What it leaves out precedes every base, so all claims are pending there."""

    def __init__(self, repo: Repository, tip: str, bases: Collection[str]) -> None:
        self.repo, self.tip = repo, tip
        known = sorted(filter(repo.is_commit, bases))
        self.bit = {base: 1 << index for index, base in enumerate(known)}
        floor = _common_ancestor(repo, known) if known and len(known) == len(bases) else None
        listed = history.commits(repo, [tip, *known], repo.commit(floor).parents if floor else ())

        self._ahead = dict.fromkeys(listed, 0)
        reached = {tip}
        for commit, (_, parents) in reversed(listed.items()):
            ahead = self._ahead[commit] | self.bit.get(commit, 0)
            for parent in parents:
                if parent in listed:
                    self._ahead[parent] |= ahead
            if commit in reached:
                reached.update(parents)
        self.parents = {commit: parents for commit, (_, parents) in listed.items() if commit in reached}

    def ahead(self, commit: str) -> int:
        """The bits of the bases that the commit is a proper ancestor of."""
        return self._ahead.get(commit, -1)

    def precedes(self, commit: str, base: str) -> bool:
        return bool(self.ahead(commit) & self.bit.get(base, 0))

    @cached_property
    def changed(self) -> dict[str, list[str]]:
        """The paths that each commit changed against its first parent."""
        return history.changed_paths(
            self.repo, {commit: parents[0] for commit, parents in self.parents.items() if parents}
        )


def _common_ancestor(repo: Repository, commits: Sequence[str]) -> str | None:
    found: str | None = commits[0]
    for commit in commits[1:]:
        found = found and repo.merge_base(found, commit)
    return found
