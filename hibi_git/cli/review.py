"""The options of `hibi review`."""

from typing import Annotated

from typer import Option

from hibi_engine.errors import HibiError

from ..results import Result
from .shared import AllowResolvers, At, DryRun, Everywhere, claim_argument, session


def review_command(
    claims: Annotated[
        list[str] | None, claim_argument("Only these claims: ids, or DOC:LINE.", "[ID]...")
    ] = None,
    doc: Annotated[
        str | None, Option(metavar="PATH", help="Only this document, or those in this folder.")
    ] = None,
    warnings: Annotated[bool, Option("--warnings", help="Also the claims that only warn.")] = False,
    fix: Annotated[
        bool, Option("--fix", help="Make the corrections that are certain, and ask nothing.")
    ] = False,
    ref: Annotated[
        str | None, Option(metavar="TEXT", help="What backs the answers. Default: this review.")
    ] = None,
    at: At = None,
    everywhere: Everywhere = False,
    allow_resolvers: AllowResolvers = False,
    dry_run: DryRun = False,
) -> Result:
    """Go through what gates, one change at a time.

    On a terminal, one key answers each sentence, and is saved at once. Otherwise it lists the same
    groups, with the commands that answer them.

    \b
    Example:
      hibi review
      hibi review --fix
    """
    from ..commands import review
    from ..plugins.resolving import resolving
    from ..render.keys import is_interactive
    from ..review.agenda import Scope
    from ..review.session import Session

    if fix and at is not None:
        raise HibiError("--fix edits the working tree, and --at reads a commit", "Give one of them.")
    workspace, scope = session.workspace, Scope(claims=claims or (), doc=doc, warnings=warnings)
    with resolving(workspace, workspace.ledger(), allow_resolvers) as resolvers:
        sitting = Session(workspace, scope, ref, at, everywhere, resolvers)
        if resolvers:
            resolvers.warn()
        if fix:
            return review.fix(sitting, dry_run)
        if dry_run or session.output.chosen != "human" or not is_interactive():
            return review.handout(sitting)
        from ..render.human.dialogue import TerminalView
        from ..render.human.review import show_review
        from ..review.dialogue import Dialogue

        try:
            Dialogue(sitting, TerminalView(session.output)).run()
        except KeyboardInterrupt:
            show_review(review.outcome(sitting), session.output)
            raise
        return review.outcome(sitting)
