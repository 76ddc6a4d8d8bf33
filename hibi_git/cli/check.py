"""The options of `hibi check`."""

from typing import Annotated

from typer import Option

from ..commands.check import FailOn, Options, check
from ..results import Result
from .shared import AllowResolvers, Ref, session


def check_command(
    ref: Ref = None,
    staged: Annotated[bool, Option("--staged", help="Read the index.")] = False,
    doc: Annotated[
        str | None, Option(metavar="PATH", help="Only the claims of this document or folder.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="REV", help="Only what got worse since the merge base with REV.")
    ] = None,
    fail_on: Annotated[FailOn, Option(help="What makes it exit 2.")] = "gating",
    overview: Annotated[bool, Option("--overview", help="A table by document.")] = False,
    with_ledger: Annotated[str | None, Option(metavar="URL|REF", help="Also read a fork's ledger.")] = None,
    write: Annotated[bool, Option("--write", help="Add and remove the banners of stale documents.")] = False,
    run_verifiers: Annotated[
        bool, Option("--run-verifiers", help="Run the verifiers that .claims/verifiers.json lists.")
    ] = False,
    verifier_timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="For each verifier command. Default: 120.")
    ] = None,
    allow_resolvers: AllowResolvers = False,
) -> Result:
    """Say which claims are stale.

    \b
    Example:
      hibi check
      hibi check --since origin/main --format github
    """
    options = Options(
        ref=ref,
        staged=staged,
        doc=doc,
        since=since,
        fail_on=fail_on,
        overview=overview,
        with_ledger=with_ledger,
        write=write,
        run_verifiers=run_verifiers,
        verifier_timeout=verifier_timeout,
        allow_resolvers=allow_resolvers,
        explain=session.output.explain,
        hints=session.output.hints,
    )
    session.staged = staged
    if run_verifiers:
        session.supervise_children()
    return check(session.workspace, options)
