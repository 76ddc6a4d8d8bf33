"""The rows of a scan's result."""

from typing import Literal

from hibi_engine.scan.candidates import Basis

from ..record.spec import Spec
from ..results import Data, Location


class Stale(Data):
    doc: str
    line: int  # of the name
    text: str  # the sentence, or the line of an example, as written
    kind: Literal["removed", "renamed", "parameter", "value", "path"]
    name: str  # as the text has it
    symbol: str  # what the name meant
    evidence: str
    new_name: str | None
    old_value: str | None
    new_value: str | None
    code: Location  # with no line if it is gone
    written_in: str  # the commit whose code the text was read against
    commit: str | None  # that made it stale; None when that is not committed


class Candidate(Data):
    doc: str
    line: int
    text: str
    name: str
    symbol: str
    basis: Basis
    score: float
    code: Location
    claim: Spec  # an entry for `record --from-file`
