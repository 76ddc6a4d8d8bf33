"""ignore, coverage and schema."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import At, DryRun, Ref, session


def ignore_command(
    claims: Annotated[
        list[str], Option("--claim", metavar="ID", help="A claim's id, a prefix, or DOC:LINE. Repeatable.")
    ],
    reason: Annotated[str, Option(metavar="TEXT", help="Why the sentence is still true.")],
    at: At = None,
    dry_run: DryRun = False,
) -> Result:
    """Accept an at-risk claim, until its evidence changes again.

    \b
    Example:
      hibi ignore --claim README.md:12 --reason "the helper only gained logging"
    """
    from ..commands.ignore import ignore
    from ..write.writer import Writer

    return ignore(Writer(session.project, at), claims, reason, dry_run)


def coverage_command(
    doc: Annotated[
        str | None, Option(metavar="PATH", help="A document or folder. Default: every document.")
    ] = None,
    ref: Ref = None,
    fail_uncovered: Annotated[
        bool, Option("--fail-uncovered", help="Exit 2 if a region has no claim.")
    ] = False,
) -> Result:
    """Show which sentences have claims.

    \b
    Example:
      hibi coverage --doc README.md
    """
    from ..commands.coverage import coverage

    return coverage(session.project, doc, ref, fail_uncovered)


def schema_command(
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="A schema's name, or a command's.")
    ] = None,
) -> Result | None:
    """List hibi's JSON Schemas, or print one.

    \b
    Example:
      hibi schema --name ResolveParams
      hibi schema --name check
    """
    from .. import render, schemas
    from ..commands.schema import SchemaResult

    render.require_format(session.output, "schema")
    if name is None:
        return SchemaResult(schemas=list(schemas.models()))
    render.write_json(schemas.schema(name), pretty=True)
    return None
