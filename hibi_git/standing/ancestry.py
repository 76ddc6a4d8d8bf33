"""How commits stand to the bases of a ledger's events."""

from collections.abc import Collection
from functools import cache

from ..cache import Cache, Table
from ..git import Repository, history

REMEMBERED_TIPS = 4
FEW_BASES = 3  # so few are quicker to ask about one by one

Proofs = list[tuple[str, set[str]]]  # some commits, newest first, each with the bases that it contains


class Ancestry:
    def __init__(self, repo: Repository, disk: Cache, tips: Collection[str], bases: Collection[str]) -> None:
        self.repo, self._tips, self._bases = repo, tips, bases
        self._proofs: Table[Proofs] = disk.table("ancestors", Proofs)
        self._outside = cache(self._find_outside)
        self.descends = cache(repo.descends)
        self.is_known = cache(repo.is_commit)

    def precedes(self, commit: str, base: str) -> bool:
        """Whether the commit is a proper ancestor of the base. An unknown base bounds nothing."""
        if base not in self._bases:  # of an event that is not in the ledger yet
            return commit != base and self.is_known(base) and self.descends(base, commit)
        return commit != base and self._outside(commit).get(base, False)

    def precedes_any(self, commit: str) -> bool:
        return True in self._outside(commit).values()

    def contains(self, commit: str, base: str) -> bool:
        """Whether the base is the commit or an ancestor of it. An unknown base is not."""
        if commit in self._tips and base in self._bases:
            return self.is_known(base) and base not in self._outside(commit)
        return self.reaches(commit, base)

    def reaches(self, commit: str, other: str) -> bool:
        """As `contains`, for any other commit. It may have gone, as with a push that was rejected."""
        return self.is_known(other) and self.descends(commit, other)

    def _find_outside(self, commit: str) -> dict[str, bool]:
        """The bases that the commit does not contain, and whether each descends from it."""
        bases = {base for base in self._bases if base != commit and self.is_known(base)}
        if not bases:
            return {}
        # Proving that an old base is an ancestor walks all that came since, so it is done once.
        proofs, unproven = self._proofs.get("") or [], set(bases)
        for tip, contained in proofs:
            if unproven & contained and self.reaches(commit, tip):
                unproven -= contained
        doubtful, ahead = unproven, {commit}
        if len(unproven) > FEW_BASES:
            listed = history.commits(self.repo, unproven, [commit])
            for id, (_, parents) in listed.items():
                if not ahead.isdisjoint(parents):
                    ahead.add(id)
            doubtful = unproven & listed.keys()
        # Git may list too many where clocks were wrong, so those that are not ahead are asked about.
        outside = {
            base: base in ahead or self.descends(base, commit)
            for base in doubtful
            if base in ahead or not self.descends(commit, base)
        }
        if commit in self._tips and len(outside) < len(unproven):
            self._proofs.put("", [(commit, bases - outside.keys()), *proofs[: REMEMBERED_TIPS - 1]])
        return outside
