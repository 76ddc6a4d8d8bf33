"""Resolvers are off, except for a command that turns them on here."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from hibi_engine.ledger import Ledger

from ..workspace import Workspace


@contextmanager
def resolving(workspace: Workspace, ledger: Ledger, strict: bool = False) -> Iterator[None]:
    """Within this, every checker of the project asks the manifest's graders."""
    root = workspace.repo.root
    if (
        not (root and os.path.lexists(root / ".claims" / "resolvers.json"))
        and not ledger.has_custom_selectors
    ):
        yield
        return
    from ..plugins.host import Resolvers

    with ExitStack() as stack:
        stack.callback(setattr, workspace, "resolvers", None)
        workspace.resolvers = Resolvers(root, stack, strict)
        yield
