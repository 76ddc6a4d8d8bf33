"""The options of `hibi schema`."""

from typing import Annotated

from typer import Option

from ..results import Result
from .shared import session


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
