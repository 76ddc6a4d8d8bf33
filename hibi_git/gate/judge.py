"""Which claims an update of one ref makes stale."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger
from hibi_engine.policy import Verdict, severity

from ..check.checker import Checker
from ..check.since import as_squashed, worsened
from ..git import Repository
from ..workspace import Workspace
from .push import Update
from .settings import Settings, default_branch


class Judgement(NamedTuple):
    ref: str
    commit: str
    gating: Sequence[Verdict]  # the reasons to reject
    aggravated: Mapping[str, Sequence[str]]  # of those that were stale before: the files that add to it
    warning: Sequence[Verdict]  # newly so
    excused: int  # claims that gate, for no cause that the push brought
    left_out: Sequence[Verdict]  # their custom selectors, which only a resolver can grade
    forced: bool


class Judge:
    def __init__(self, workspace: Workspace, ledger: Ledger, settings: Settings) -> None:
        self.repo, self.settings = workspace.repo, settings
        # None looks for the commit that broke a claim, because a push may bring thousands.
        self._at = cache(
            lambda commit: Checker(workspace, ledger, workspace.snapshots.at(commit), blame=False)
        )

    def judge_all(self, updates: Sequence[Update]) -> list[Judgement]:
        return [judgement for update in updates if (judgement := self._judge(update))]

    def _judge(self, update: Update) -> Judgement | None:
        """None when the ref is left with no files: it is deleted, or is a tag of something else."""
        if not (new := self._commit(update.new)):
            return None
        old, now = self._commit(update.old), self._at(new)
        verdicts = now.verdicts()
        forced = bool(old) and not self.repo.descends(new, old)
        if forced:
            # New history may have no trace of a claim. As a commit on the old tip, it inherits them all.
            # That commit is imagined, so it takes no blame.
            verdicts = [replace(verdict, broken_by="") for verdict in as_squashed(now, old, verdicts)]
        left_out = [verdict for verdict in verdicts if verdict.visible and _needs_resolver(verdict)]
        suspects = [verdict for verdict in verdicts if severity(verdict) != "clean"]
        worse = worsened(now, [self._at(old)] if old else [], suspects)
        if worse:
            worse = worsened(
                now, [self._at(commit) for commit in self._accepted(update.ref, old, new)], worse
            )
        stale = [verdict for verdict in suspects if severity(verdict) == "gating"]
        gating = (
            stale if self.settings.mode == "strict" else [one for one in worse if severity(one) == "gating"]
        )
        warning = [verdict for verdict in worse if severity(verdict) == "warning"]
        earlier = [verdict for verdict in worse if old and self._at(old).verdict(verdict.id).drifted]
        aggravated = {
            verdict.id: files for verdict in earlier if (files := self._worse_files(verdict, old, new))
        }
        excused = len(stale) - len(gating)
        return Judgement(update.ref, new, gating, aggravated, warning, excused, left_out, forced)

    def _worse_files(self, verdict: Verdict, old: str, new: str) -> list[str]:
        """Empty if the claim has been attested again since."""
        if self._at(old).in_force(verdict.id) != verdict.event:
            return []
        find, indexes = self._at(new).timeline.find, range(len(verdict.event.sides))
        pairs = ((find(verdict.event, index, old), find(verdict.event, index, new)) for index in indexes)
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


def _needs_resolver(verdict: Verdict) -> bool:
    return any(side.custom for side in verdict.event.sides)
