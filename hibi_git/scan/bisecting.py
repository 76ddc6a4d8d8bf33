"""Bisection through merges."""

from bisect import bisect_left
from collections.abc import Callable

from ..git import Repository


def first_failing(repo: Repository, good: str, bad: str, holds: Callable[[str], object]) -> tuple[str, str]:
    """The commit between the two at which something stopped holding, and its parent at which it held."""
    descendants = {good}
    for commit in repo.walk([bad], [good], oldest_first=True):
        if not descendants.isdisjoint(repo.commit(commit).parents):
            descendants.add(commit)

    def parents(commit: str) -> list[str]:
        return [parent for parent in repo.commit(commit).parents if parent in descendants]

    while True:
        line = [bad]
        while line[-1] != good:
            line.append(parents(line[-1])[0])
        held = bisect_left(line, True, 1, len(line) - 1, key=lambda commit: bool(holds(commit)))
        commit = line[held - 1]
        # A merge is not to blame for what its other side did.
        if not (merged := [one for one in parents(commit) if one != line[held] and not holds(one)]):
            return commit, line[held]
        bad = merged[0]
