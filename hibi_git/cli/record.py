"""The options of `hibi record`."""

from typing import Annotated

from typer import Option

from ..record.spec import Spec
from ..results import Result
from .claim_flags import takes_claim_flags
from .shared import At, DryRun, Everywhere, Force, Narrow, session


@takes_claim_flags
def record_command(
    spec: Spec,
    from_file: Annotated[str | None, Option(metavar="FILE|-", help="A JSON array of claims.")] = None,
    narrow: Narrow = False,
    force: Force = False,
    at: At = None,
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Anchor a sentence to the code that it describes.

    \b
    Example:
      hibi record --doc README.md --doc-quote "retries 5 times" --code retry.py::MAX_RETRIES
      hibi record --from-file claims.json
    """
    from ..commands.record import record, record_file
    from ..record.writer import Writer

    writer = Writer(session.workspace, at, everywhere)
    if from_file is not None:
        return record_file(writer, from_file, spec, dry_run, narrow, force)
    return record(writer, spec, dry_run, narrow, force)
