"""The commands that add events."""

from typing import Annotated

from typer import Argument, Option

from ..results import Result
from ..write.spec import Spec
from .claim_flags import takes_claim_flags
from .shared import At, DryRun, Everywhere, claim_argument, session

Reason = Annotated[str, Option(metavar="TEXT", help="Why, for the record.", show_default=False)]
Narrow = Annotated[bool, Option("--narrow", help="Of a long span, pin only what the sentence names.")]


@takes_claim_flags
def record_command(
    spec: Spec,
    from_file: Annotated[str | None, Option(metavar="FILE|-", help="A JSON array of claims.")] = None,
    narrow: Narrow = False,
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
    from ..write.writer import Writer

    writer = Writer(session.project, at, everywhere)
    if from_file is not None:
        return record_file(writer, from_file, spec, dry_run, narrow)
    return record(writer, spec, dry_run, narrow)


@takes_claim_flags
def reanchor_command(
    spec: Spec,
    claims: Annotated[list[str] | None, claim_argument(metavar="[ID]...")] = None,
    broken_by: Annotated[
        str | None, Option(metavar="COMMIT", help="The claims that this commit broke.")
    ] = None,
    suggest: Annotated[bool, Option("--suggest", help="List candidate spans, and write nothing.")] = False,
    narrow: Narrow = False,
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
    from ..write.writer import Writer

    writer = Writer(session.project, at, everywhere)
    return reanchor(writer, claims or [], spec, broken_by, suggest, dry_run, narrow)


def retire_command(
    claims: Annotated[list[str], claim_argument(metavar="ID...")],
    reason: Reason = "",
    at: At = None,
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Stop enforcing claims.

    On a branch, edit or delete the sentence first: the retirement then arrives with that edit.

    \b
    Example:
      hibi retire asrt_3fa8 --reason "the option was removed"
    """
    from ..commands.retire import retire
    from ..write.writer import Writer

    return retire(Writer(session.project, at, everywhere), claims, reason, dry_run)


def revoke_command(
    events: Annotated[list[str], Argument(metavar="EVENT...", help="Event ids, as `hibi show` lists them.")],
    purge: Annotated[
        bool, Option("--purge", help="Also rebuild the ledger without the event's text.")
    ] = False,
    reason: Reason = "",
    dry_run: DryRun = False,
) -> Result:
    """Undo an event: a wrong reanchor, retirement or archiving.

    It takes effect on every branch. A claim's id stands for all of its events.

    \b
    Example:
      hibi revoke evt_91c2
    """
    from ..commands.revoke import revoke

    return revoke(session.project, events, purge, reason, dry_run)


def supersede_command(
    old: Annotated[str, Option("--from", metavar="OLD", help="The document that is replaced.")],
    new: Annotated[str, Option("--to", metavar="NEW", help="The one that replaces it.")],
    at: At = None,
    everywhere: Everywhere = False,
    dry_run: DryRun = False,
) -> Result:
    """Replace a document, and move its claims to the new one.

    \b
    Example:
      hibi supersede --from docs/v1.md --to docs/v2.md
    """
    from ..commands.lifecycle import supersede
    from ..write.writer import Writer

    return supersede(Writer(session.project, at, everywhere), old, new, dry_run)


def archive_command(
    doc: Annotated[str, Option(metavar="PATH", help="The document.")],
    successor: Annotated[str | None, Option(metavar="PATH", help="Where readers should go instead.")] = None,
    at: At = None,
    dry_run: DryRun = False,
) -> Result:
    """Mark a document archived.

    \b
    Example:
      hibi archive --doc docs/legacy.md --successor docs/guide.md
    """
    from ..commands.lifecycle import archive
    from ..write.writer import Writer

    return archive(Writer(session.project, at), doc, successor, dry_run)
