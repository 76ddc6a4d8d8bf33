"""The commits that a replay covers, and how each stands to the claims' bases."""

from collections.abc import Collection, Sequence

from ..git import Repository, history
from ..git.history import Commits

MISSING = "missing"
"""Stands in for the parents that a shallow clone left out."""


class Graph:
    """The commits under a tip, down to a cut. With no cut, what it leaves out precedes every base."""

    def __init__(self, repo: Repository, tip: str, bases: Collection[str], cut: str = "") -> None:
        self.repo, self.tip, self.cut = repo, tip, cut
        known = sorted(filter(repo.is_commit, bases))
        hidden = [cut] if cut else _below(repo, known) if len(known) == len(bases) else ()
        listed = history.commits(repo, [tip, *known], hidden)
        if cut:
            _drop_ancestors(repo, listed, cut)
        self._bits = {base: 1 << index for index, base in enumerate(one for one in known if one in listed)}

        self._ahead = dict.fromkeys(listed, 0)
        reached = {tip}
        for commit, (_, parents) in reversed(listed.items()):
            ahead = self._ahead[commit] | self.bit(commit)
            for parent in parents:
                if parent in listed:
                    self._ahead[parent] |= ahead
            if commit in reached:
                reached.update(parents)
        self.parents = {commit: parents for commit, (_, parents) in listed.items() if commit in reached}
        for commit in filter(repo.had_parents, repo.shallow_commits & self.parents.keys()):
            self.parents[commit] = [MISSING]

    def bit(self, base: str) -> int:
        """It is 0 for a base that no commit here can precede."""
        return self._bits.get(base, 0)

    def ahead(self, commit: str) -> int:
        """The bits of the bases that one of the commits is a proper ancestor of."""
        return self._ahead[commit]


def _below(repo: Repository, bases: Sequence[str]) -> Sequence[str]:
    """Commits that precede all the bases."""
    floor = history.common_ancestor(repo, bases)
    return repo.commit(floor).parents if floor else ()


def _drop_ancestors(repo: Repository, listed: Commits, cut: str) -> None:
    """Where clocks were wrong, git may list commits that it was told to leave out."""
    for commit, (_, parents) in list(listed.items()):
        if cut not in parents and listed.keys().isdisjoint(parents) and repo.descends(cut, commit):
            del listed[commit]
