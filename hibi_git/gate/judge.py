"""Which claims an update of one ref leaves behind."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger
from hibi_engine.policy import Case, severity

from ..check.ratchet import as_squashed, worsened
from ..git import Repository
from ..project import Project
from .checker import Checkers
from .push import Update
from .settings import Settings, default_branch


class Judgement(NamedTuple):
    ref: str
    commit: str
    gating: Sequence[Case]  # the reasons to reject
    aggravated: Mapping[
        str, Sequence[str]
    ]  # of those that had drifted before: the files that it adds to that
    warning: Sequence[Case]  # newly so
    excused: int  # claims that gate, for no cause that the push brought
    left_out: Sequence[Case]  # only a resolver can grade them
    forced: bool


class Judge:
    def __init__(self, project: Project, ledger: Ledger, settings: Settings) -> None:
        self.repo, self.settings = project.repo, settings
        self._checkers = Checkers(project, ledger)
        self._at = self._checkers.at

    def judge_all(self, updates: Sequence[Update]) -> list[Judgement]:
        try:
            return [judgement for update in updates if (judgement := self._judge(update))]
        finally:
            self._checkers.arrivals.save()

    def _judge(self, update: Update) -> Judgement | None:
        """None when the ref is left with no files: it is deleted, or is a tag of something else."""
        if not (new := self._commit(update.new)):
            return None
        old, now = self._commit(update.old), self._at(new)
        cases = now.cases()
        forced = bool(old) and not self.repo.descends(new, old)
        if forced:
            # New history may have no trace of a claim. As a commit on the old tip, it inherits them all.
            # That commit is imagined, so it takes no blame.
            cases = [replace(case, broken_by="") for case in as_squashed(now, old, cases)]
        left_out = [case for case in cases if case.visible and _needs_resolver(case)]
        suspects = [case for case in cases if severity(case) != "clean" and not _needs_resolver(case)]
        worse = worsened(now, [self._at(old)] if old else [], suspects)
        if worse:
            worse = worsened(
                now, [self._at(commit) for commit in self._accepted(update.ref, old, new)], worse
            )
        drifted = [case for case in suspects if severity(case) == "gating"]
        gating = drifted if self.settings.mode == "strict" else [c for c in worse if severity(c) == "gating"]
        warning = [case for case in worse if severity(case) == "warning"]
        earlier = [case for case in worse if old and self._at(old).case(case.id).drifted]
        aggravated = {case.id: files for case in earlier if (files := self._worse_files(case, old, new))}
        excused = len(drifted) - len(gating)
        return Judgement(update.ref, new, gating, aggravated, warning, excused, left_out, forced)

    def _worse_files(self, case: Case, old: str, new: str) -> list[str]:
        """Empty if the claim has been attested again since."""
        if self._at(old).standing(case.id).event is not case.event:
            return []
        find, indexes = self._at(new).timeline.find, range(len(case.event.sides))
        pairs = ((find(case.event, index, old), find(case.event, index, new)) for index in indexes)
        return sorted({now.file for was, now in pairs if not now.holds and now.state != was.state})

    def _accepted(self, ref: str, old: str, new: str) -> Iterator[str]:
        """The commits whose drift is not this push's doing: the old tip, and what came from gated refs."""
        yield from filter(None, [old])
        trunk = None if old else self.repo.head
        others = {trunk, *(tip for name, tip in self._tips.items() if name != ref)}
        for base in {self.repo.merge_base(new, tip) for tip in others if tip}:
            # What the old tip had, and then mended, is new when it comes back.
            if base and not (old and self.repo.descends(old, base)):
                yield base

    @cached_property
    def _tips(self) -> dict[str, str]:
        return gated_tips(self.repo, self.settings)

    def _commit(self, id: str | None) -> str:
        if id and not self.repo.has(id):
            raise HibiError(f"object {id} cannot be read")
        return (id and self.repo.peel(id)) or ""


def gated_tips(repo: Repository, settings: Settings) -> dict[str, str]:
    """As they were before the push, the default branch first."""
    first = default_branch(repo)
    prefixes = {re.split(r"[*?[]", glob)[0] for glob in settings.refs}
    gated = {name for prefix in prefixes for name in repo.refs(prefix) if settings.gates(name)}
    names = sorted(gated, key=lambda name: (name != first, name))
    return {name: commit for name in names if (commit := repo.peel(name))}


def _needs_resolver(case: Case) -> bool:
    return any(side.custom for side in case.event.sides)
