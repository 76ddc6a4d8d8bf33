"""The repository at hand, with what every command shares in one run."""

from functools import cached_property
from typing import TYPE_CHECKING

from hibi_engine.ledger import Ledger

from . import paths
from .check.grader import Grader
from .git import Repository
from .snapshot import Snapshots
from .store import Store, cache
from .store.cache import Memo

if TYPE_CHECKING:
    from .evidence import Evidence
    from .resolvers import Resolvers

# For a claim's events, latest first: a commit, the event in force there, and the commit that broke it.
Checkpoints = list[tuple[str, str, str]]


class Project:
    def __init__(self) -> None:
        self.repo = Repository()
        self.snapshots = Snapshots(self.repo)
        self.store = Store(self.repo)
        self.grader = Grader(self.snapshots)
        self.checkpoints: Memo[Checkpoints] = Memo(self.repo, "checkpoints", Checkpoints)
        # For an event: tips under which it has not been in force.
        self.abandoned: Memo[list[str]] = Memo(self.repo, "abandoned", list[str])
        self.resolvers: Resolvers | None = None  # only within `check.resolving.resolving`
        self._forgetful = False

    @cached_property
    def evidence(self) -> "Evidence":
        from .evidence import Evidence

        return Evidence(self.snapshots)

    def ledger(self) -> Ledger:
        return self.store.read().ledger

    def path(self, typed: str) -> str:
        return paths.stored(self.repo.root, typed)

    def shown(self, path: str) -> str:
        return paths.shown(self.repo.root, path)

    def forget(self) -> None:
        """Delete the caches, which quote what the ledger does."""
        import shutil

        shutil.rmtree(cache.folder(self.repo), ignore_errors=True)
        self._forgetful = True

    def save_caches(self) -> None:
        if self._forgetful:
            return
        self.store.save()
        self.grader.save()
        self.checkpoints.save()
        self.abandoned.save()
        if "evidence" in vars(self):
            self.evidence.save()
