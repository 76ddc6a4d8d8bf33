"""The result of `hibi version`, for a person."""

from ...commands.version import VersionResult
from .. import Output


def show_version(result: VersionResult, output: Output) -> None:
    print(f"hibi {result.version} (ledger format {result.ledger_format})")
