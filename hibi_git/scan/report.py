"""The rows of a scan's result."""

from typing import Literal

from ..check.rows import Proposal
from ..record.spec import Spec
from ..results import Data, Location

FactKind = Literal[
    "path", "link", "fragment", "target", "list", "parameter",
    "flag", "default", "example", "version", "name", "setting",
]  # fmt: skip
StaleKind = Literal[
    "removed", "renamed", "parameter", "value", "path",
    "fragment", "target", "list", "flag", "example", "version", "name", "setting",
]  # fmt: skip
Basis = Literal["value", "parameter", "signature", "name"]


class Stale(Data):
    """One place of a false fact."""

    doc: str
    line: int  # of the name
    text: str  # the sentence, or the line of an example, as written
    kind: StaleKind
    name: str  # as the text has it
    symbol: str  # what the name meant
    evidence: str
    new_name: str | None
    old_value: str | None
    new_value: str | None
    code: Location  # with no line if it is gone
    written_in: str | None  # the commit that gave the text its words
    commit: str | None  # since which it is false; None when that is not committed, or not known
    fact: FactKind
    cause: str  # an id that the places of one finding share
    story: Literal["drifted", "never-true", "unknown"]  # unknown where a shallow clone ends too soon
    proposal: Proposal | None


class Silent(Data):
    """A fact that is unknown, or false and dismissed."""

    doc: str
    line: int
    fact: FactKind
    name: str
    rule: str  # the name of the reason, or `dismissed`
    reason: str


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
