"""The gate's checkers."""

from functools import cache

from hibi_engine.ledger import Ledger

from ..check.checker import Checker
from ..workspace import Workspace


class Checkers:
    """A checker for each commit. None looks for the commit that broke a claim: a push may bring thousands."""

    def __init__(self, workspace: Workspace, ledger: Ledger) -> None:
        self.at = cache(
            lambda commit: Checker(workspace, ledger, workspace.snapshots.at(commit), blame=False)
        )
