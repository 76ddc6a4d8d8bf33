"""A snapshot and the commits under it, as the in-force rule asks about them. Every answer is exact."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hibi_engine.events import ClaimEvent, Pin, Retire
from hibi_engine.model import Match, Side
from hibi_engine.standing import DRAFT

from ..git.history import needs_history
from ..match.grader import Grader
from ..snapshot import Snapshot
from .ancestry import Ancestry

if TYPE_CHECKING:
    from ..match.renames import Renames


class Timeline:
    def __init__(self, grader: Grader, snapshot: Snapshot, bases: Collection[str]) -> None:
        self.grader, self.top, self.repo = grader, snapshot, snapshot.repo
        self.ancestry = Ancestry(snapshot.repo, snapshot.snapshots.cache, snapshot.tips, bases)

    def snapshot(self, commit: str) -> Snapshot:
        return self.top if commit == self.top.id else self.top.snapshots.at(commit)

    def find(self, event: ClaimEvent, index: int, commit: str) -> Match:
        return self.match(event.pin(index), commit)

    def match(self, pin: Pin, commit: str) -> Match:
        return self.grader.match(pin, self.snapshot(commit))

    def hold(self, pins: Sequence[Pin], commit: str) -> bool:
        snapshot = self.snapshot(commit)
        return all(is_in(pin.side, snapshot) or self.grader.match(pin, snapshot).holds for pin in pins)

    def has_gap(self, event: Retire, commit: str) -> bool:
        from hibi_engine.gaps import has_words

        assert event.gap
        text = self.snapshot(commit).readable(self.gap_file(event, commit))
        if not event.gap.words:
            return text is None
        return text is not None and has_words(text, event.gap.words)

    def gap_file(self, event: Retire, commit: str) -> str:
        """The document that lost the sentence, under the name that it has at the commit."""
        assert event.gap
        snapshot, path = self.snapshot(commit), event.gap.file
        if snapshot.blob(path) or not self.is_known(event.base):
            return path
        return self.renames.new_path(self.snapshot(event.base), snapshot, path) or path

    @cached_property
    def renames(self) -> "Renames":
        from ..match.renames import Renames

        return Renames(self.top.snapshots)

    def blob(self, path: str, commit: str) -> str:
        return self.snapshot(commit).blob(path)

    def parents(self, commit: str) -> Sequence[str]:
        if commit == DRAFT:
            return self.top.tips
        if commit in self.repo.shallow_commits and self.repo.had_parents(commit):
            raise needs_history(f"a verdict depends on what came before {commit[:10]}")
        return self.repo.commit(commit).parents

    def time(self, commit: str) -> int:
        return self.snapshot(commit).time

    def is_known(self, base: str) -> bool:
        return self.ancestry.is_known(base)

    def precedes(self, commit: str, base: str) -> bool:
        return commit != DRAFT and self.ancestry.precedes(commit, base)

    def contains(self, commit: str, base: str) -> bool:
        commits = self.top.tips if commit == DRAFT else (commit,)
        return any(self.ancestry.contains(one, base) for one in commits)


def is_in(side: Side, snapshot: Snapshot) -> bool:
    """Whether the snapshot has the very file that the side was attested in."""
    return side.blob != "" and snapshot.blob(side.file) == side.blob
