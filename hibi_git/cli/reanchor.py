"""The options of `hibi reanchor`."""

from typing import Annotated

from typer import Option

from ..record.spec import Spec
from ..results import Result
from .claim_flags import takes_claim_flags
from .shared import At, DryRun, Everywhere, Force, Narrow, claim_argument, session


@takes_claim_flags
def reanchor_command(
    spec: Spec,
    claims: Annotated[list[str] | None, claim_argument(metavar="[ID]...")] = None,
    broken_by: Annotated[
        str | None, Option(metavar="COMMIT", help="The claims that this commit broke.")
    ] = None,
    suggest: Annotated[bool, Option("--suggest", help="List candidate spans, and write nothing.")] = False,
    narrow: Narrow = False,
    force: Force = False,
    at: At = None,
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Attest claims again, as their sides are now.

    What is not given stays as it was. New code sides replace all the old ones.

    \b
    Example:
      hibi reanchor README.md:12 --ref "review of the retry change"
      hibi reanchor asrt_3fa8 --code retry.py::RETRY_LIMIT
    """
    from ..commands.reanchor import reanchor
    from ..record.writer import Writer

    writer = Writer(session.workspace, at, everywhere)
    return reanchor(writer, claims or [], spec, broken_by, suggest, dry_run, narrow, force)
