"""A repository, with all that hibi keeps about it between two questions."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hibi_engine.errors import HibiError
from hibi_engine.ledger import Ledger

from . import paths
from .cache import Cache
from .console import Console
from .git import Repository
from .git.worktree import spelling
from .ledger.store import Store
from .match.grader import Grader
from .snapshot import Index, Snapshot, Snapshots, WorkingTree

if TYPE_CHECKING:
    from .evidence import Evidence


class Workspace:
    def __init__(self, path: Path, console: Console | None = None) -> None:
        """`path` is any folder in the repository. Paths that users type start there."""
        self.repo, self.console = Repository(path), console or Console()
        self.cache = Cache(self.repo.common_dir / "hibi" / "cache")
        self.snapshots = Snapshots(self.repo, self.cache, self.console)
        self.store = Store(self.repo, self.cache)
        self.grader = Grader(self.snapshots)

    @cached_property
    def evidence(self) -> "Evidence":
        from .evidence import Evidence

        return Evidence(self.snapshots)

    def refresh(self) -> None:
        """For a long-lived process, after git's settings or ignore rules have changed.

        Refs and files need no such call: each question reads them afresh.
        """
        self.repo.refresh()

    def snapshot(self, revision: str | None = None, staged: bool = False) -> Snapshot:
        """What a command was asked to read. A bare repository's default is HEAD."""
        if revision is not None and staged:
            raise HibiError("--ref and --staged name different things", "Give one of them.")
        if revision is not None or not (self.repo.root or staged):
            return self.snapshots.at(self.repo.resolve("HEAD" if revision is None else revision))
        if not self.repo.root:
            raise HibiError("a bare repository has no index", "Use --ref REV.")
        return Index(self.snapshots) if staged else WorkingTree(self.snapshots, self.repo.root)

    def ledger(self) -> Ledger:
        return self.store.read().ledger

    def path(self, typed: str) -> str:
        """From the root, as git spells it."""
        return spelling(self.repo, paths.stored(self.repo.root, typed, self.repo.start))

    def shown(self, path: str) -> str:
        return paths.shown(self.repo.root, self.repo.start, path)

    def save_caches(self) -> None:
        self.store.save()
        self.cache.save()
