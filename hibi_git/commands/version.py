"""`hibi version`."""

from typing import Literal

from .. import __version__
from ..ledger.codec import FORMAT_VERSION
from ..results import Result


class VersionResult(Result, kw_only=True):
    action: Literal["version"] = "version"
    version: str = __version__
    ledger_format: int = FORMAT_VERSION
