"""The way in for commands. It loads nothing more in a repository that has no use for resolvers."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from hibi_engine.ledger import Ledger

from ..workspace import Workspace

if TYPE_CHECKING:
    from .host import Resolvers

MANIFEST = ".claims/resolvers.json"  # config.py is not loaded for this


def has_manifest(workspace: Workspace) -> bool:
    return workspace.repo.root is not None and os.path.lexists(workspace.repo.root / MANIFEST)


@contextmanager
def resolving(
    workspace: Workspace, ledger: Ledger, allowed: bool = False, forks: Sequence[str] | None = None
) -> Iterator["Resolvers | None"]:
    """The manifest's resolvers, which end with the block.

    `allowed` is consent for this once. `forks` are the commits that a change is compared with.
    """
    if not (has_manifest(workspace) or ledger.has_custom_selectors or _had_manifest(workspace, forks or ())):
        yield None
        return
    from .host import Resolvers

    with ExitStack() as stack:
        yield Resolvers(workspace, ledger, stack, allowed, forks)


def _had_manifest(workspace: Workspace, commits: Sequence[str]) -> bool:
    return any(workspace.snapshots.at(commit).blob(MANIFEST) for commit in commits)
