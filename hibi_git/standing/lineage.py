"""The history under a snapshot, read only as far down as the questions go and shared by all claims."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache

from ..cache import Cache
from ..git import Repository, history
from ..git.history import needs_history

FIRST_BATCH = 16
REMEMBERED_TIPS = 4


class Lineage:
    """The line is the first parents of the first tip. Every other commit arrived with one of them."""

    def __init__(self, repo: Repository, disk: Cache, tips: Sequence[str], bases: Collection[str]) -> None:
        self.repo, self.tips, self.bases = repo, tips, bases
        self._cache = disk
        self._line: list[str] = []
        self._next = tips[0] if tips else ""  # where the line goes on
        self._arrival: dict[str, int] = {}  # the place on the line; -1 for what only another tip reaches
        self._changed: dict[str, list[str]] = {}  # against the first parent, for commits off the line
        self._touched: dict[str, list[int]] = {}  # for each path, the places that brought a change to it
        self._relatives = cache(self._find_relatives)
        self._descends = cache(repo.descends)
        self.is_known = cache(repo.is_commit)

    def parents(self, commit: str) -> Sequence[str]:
        if commit in self.repo.shallow_commits and self.repo.had_parents(commit):
            raise needs_history(f"a verdict depends on what came before {commit[:10]}")
        return self.repo.commit(commit).parents

    def precedes(self, commit: str, base: str) -> bool:
        """Whether the commit is a proper ancestor of the base. An unknown base bounds nothing."""
        if commit == base or not self.is_known(base):
            return False
        if commit in self.tips:
            return self._relatives(commit).get(base, False)
        place = self._locate(commit)
        if (ahead := self._relatives(self.tips[0]).get(base)) is not None:
            return (ahead and place >= 0) or self._descends(base, commit)
        if place < self._arrival.get(base, len(self._line)):
            return False
        return self._is_on_line(base) or self._descends(base, commit)

    def reaches(self, commit: str, other: str) -> bool:
        return self.is_known(other) and self._descends(commit, other)

    def contains(self, commit: str, base: str) -> bool:
        if commit in self.tips:
            return base not in self._relatives(commit)
        return not self.is_known(base) or self._descends(commit, base)

    def last_change(
        self, commit: str, paths: Collection[str], bases: Collection[str], stop: str
    ) -> str | None:
        def too_old(commit: str) -> bool:
            return all(self.precedes(commit, base) for base in bases)

        while commit != stop and not too_old(commit):
            place = self._locate(commit)
            if self._is_on_line(commit):
                commit, found = self._down_the_line(place, paths, stop)
            else:
                parents = self.repo.commit(commit).parents
                found = len(parents) != 1 or any(path in paths for path in self._changed[commit])
                commit = commit if found else parents[0]
            if found:
                break
        return None if too_old(commit) else commit

    def _down_the_line(self, place: int, paths: Collection[str], stop: str) -> tuple[str, bool]:
        """The next change in what has been read, or else the commit from which to go on."""
        places = [self._arrival[stop]] if self._is_on_line(stop) and self._arrival[stop] >= place else []
        for path in paths:
            touched = self._touched.get(path, ())
            places += touched[(at := bisect_left(touched, place)) : at + 1]
        if places or not self._next:
            return self._line[min(places, default=-1)], True
        return self._next, False

    def _is_on_line(self, commit: str) -> bool:
        return self._arrival.get(commit, -1) >= 0 and self._line[self._arrival[commit]] == commit

    def _locate(self, commit: str) -> int:
        while commit not in self._arrival and self._next:
            self._read_more()
        return self._arrival[commit]

    def _read_more(self) -> None:
        tips = [self._next] if self._line else self.tips
        start, top = len(self._line), self._next
        self._next = self.repo.peel(f"{top}~{max(FIRST_BATCH, 2 * start)}") or ""
        listed = history.commits(self.repo, tips, filter(None, [self._next]))
        parents = {id: before for id, (_, before) in listed.items()}
        changed = history.changed_paths(
            self.repo, {id: before[0] for id, before in parents.items() if before}
        )
        while top in parents and top != self._next:
            self._line.append(top)
            top = next(iter(parents[top]), "")
        touched: dict[str, list[int]] = {}
        for place in reversed(range(start, len(self._line))):
            todo = [self._line[place]]
            while todo:
                if (id := todo.pop()) in parents:
                    todo += parents.pop(id)
                    self._arrival[id] = place
                    for path in changed.get(id, ()):
                        touched.setdefault(path, []).append(place)
        self._arrival.update(dict.fromkeys(parents, -1))
        self._changed.update({id: paths for id, paths in changed.items() if not self._is_on_line(id)})
        for path, places in touched.items():
            self._touched.setdefault(path, []).extend(reversed(places))

    def _find_relatives(self, tip: str) -> dict[str, bool]:
        """The bases that the tip does not contain, and whether each descends from it."""
        bases = {base for base in self.bases if base != tip and self.is_known(base)}
        if not bases:
            return {}
        # Proving that an old base is an ancestor walks all that came since, so it is done once.
        remembered: dict[str, set[str]] = self._cache.read("ancestors", dict[str, set[str]]) or {}
        unproven = set(bases)
        for commit, ancestors in reversed(remembered.items()):
            if unproven & ancestors and self.is_known(commit) and self._descends(tip, commit):
                unproven -= ancestors
        descends = {tip: True}
        for commit in self.repo.walk(unproven, [tip], oldest_first=True) if unproven else ():
            descends[commit] = any(descends.get(parent) for parent in self.repo.commit(commit).parents)
        relatives = {base: descends[base] for base in unproven if base in descends}
        if len(relatives) < len(unproven):
            kept = dict(list(remembered.items())[1 - REMEMBERED_TIPS :])
            self._cache.write("ancestors", kept | {tip: bases - relatives.keys()})
        return relatives
