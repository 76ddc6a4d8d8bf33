"""`hibi schema`: the JSON Schemas of hibi's output, input files and resolver protocol."""

from typing import Literal

from ..results import Result


class SchemaResult(Result, kw_only=True):
    """With `--name`, the output is that schema alone."""

    action: Literal["schema"] = "schema"
    schemas: list[str]
