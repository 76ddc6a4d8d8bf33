"""Ancestry kept in memory, for a command that asks about it too often to start git each time."""

from collections.abc import Sequence

from .process import Git

PATIENCE = 12  # questions that are left to git. Most commands ask fewer.
MOST_COMMITS = 20_000  # beyond this, the walk costs git more than its start does


class Reach:
    """Each commit has a bit, and a number with the bits of itself and all its ancestors."""

    def __init__(self, git: Git) -> None:
        self._git, self._asked = git, 0
        self._order: list[str] = []  # by bit, so parents come first
        self._bits: dict[str, int] = {}
        self._tips: list[str] = []
        self._is_too_long = False

    def descends(self, commit: str, ancestor: str) -> bool | None:
        """None if git must be asked."""
        if not self._knows([commit, ancestor]):
            return None
        return bool(self._bits[commit] >> (self._bits[ancestor].bit_length() - 1) & 1)

    def merge_base(self, commits: Sequence[str]) -> str | None:
        """None if git must be asked, as when there are several to choose from."""
        if not self._knows(commits):
            return None
        common = 0
        for other in commits[1:]:
            common |= self._bits[commits[0]] & self._bits[other]
        newest = self._order[common.bit_length() - 1]
        return newest if self._bits[newest] == common else None

    def _knows(self, commits: Sequence[str]) -> bool:
        self._asked += 1
        unknown = [commit for commit in commits if commit not in self._bits]
        if unknown and self._asked > PATIENCE and not self._is_too_long:
            self._learn(unknown)
        return all(commit in self._bits for commit in commits)

    def _learn(self, tips: Sequence[str]) -> None:
        room = MOST_COMMITS - len(self._order)
        options = "--parents", "--topo-order", "--reverse", f"--max-count={room + 1}", "--stdin"
        revisions = "".join([*(f"{tip}\n" for tip in tips), *(f"^{tip}\n" for tip in self._tips)])
        rows = self._git.run("rev-list", *options, stdin=revisions.encode()).splitlines()
        if len(rows) > room:
            self._is_too_long = True
            return
        self._tips += tips
        for commit, *parents in map(str.split, rows):
            if commit not in self._bits:  # under skewed clocks, git lists some that it was told to hide
                bits = 1 << len(self._order)
                for parent in parents:
                    bits |= self._bits[parent]
                self._bits[commit] = bits
                self._order.append(commit)
