"""The result of `hibi schema`, for a person."""

from typing import TYPE_CHECKING

from .. import Output

if TYPE_CHECKING:
    from ...commands.schema import SchemaResult


def show_schema(result: "SchemaResult", output: Output) -> None:
    print("\n".join(result.schemas))
