"""The options of `hibi list`."""

from typing import Annotated

from typer import Option

from hibi_engine.policy import ListState

from ..results import Result
from .shared import AllowResolvers, Ref, session


def list_command(
    state: Annotated[ListState, Option(help="Only claims in this state.")] = "all",
    path: Annotated[
        str | None, Option("--path", metavar="PATH", help="Only claims with a side there.")
    ] = None,
    ids_only: Annotated[bool, Option("--ids-only", help="Print one id a line, also into a pipe.")] = False,
    ref: Ref = None,
    allow_resolvers: AllowResolvers = False,
) -> Result:
    """List claims, by state or path.

    \b
    Example:
      hibi list --state gating --path src/retry.py
    """
    from ..commands.listing import list_claims

    output = session.output
    if ids_only:
        output.format = output.format or "human"
    return list_claims(
        session.workspace, state, path, ref, ids_only, output.explain, output.hints, allow_resolvers
    )
