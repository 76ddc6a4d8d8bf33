"""Resolvers are off, except for a command that turns them on here."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from hibi_engine.ledger import Ledger

from ..project import Project


@contextmanager
def resolving(project: Project, ledger: Ledger, strict: bool = False) -> Iterator[None]:
    """Within this, every checker of the project asks the manifest's graders."""
    root = project.repo.root
    if (
        not (root and os.path.lexists(root / ".claims" / "resolvers.json"))
        and not ledger.has_custom_selectors
    ):
        yield
        return
    from ..resolvers import Resolvers

    with ExitStack() as stack:
        stack.callback(setattr, project, "resolvers", None)
        project.resolvers = Resolvers(root, stack, strict)
        yield
