"""A verdict, as it is reported."""

from typing import Literal

from msgspec import UNSET, UnsetType

from hibi_engine.events import Enforcement, Trust
from hibi_engine.model import Change, Role, State
from hibi_engine.policy import BehaviorState, Severity
from hibi_engine.remarks import Advisory, ChangedEvidence, VerifierRun

from ..results import Data, Location
from .events import EventReport


class Locations(Data):
    doc: Location
    code: list[Location]


class SideReport(Data):
    role: Role
    file: str
    line: int | None
    state: State | Literal["skipped"]
    symbol: str  # as `--code-symbol` takes it; empty for a span
    notes: list[str]
    changes: tuple[Change, ...]
    now: str | UnsetType = UNSET  # what a changed sentence has become
    rule: str | UnsetType = UNSET  # these three come with --explain
    confidence: float | UnsetType = UNSET
    scores: dict[str, float] | UnsetType = UNSET


class Action(Data):
    id: str
    title: str
    rationale: str
    command: str


class Remediation(Data):
    recommended: str
    actions: list[Action]


class Proposal(Data):
    """A line of the document, corrected."""

    file: str
    line: int
    old: str
    new: str
    certain: bool  # one value changed, and the sentence does nothing but state it


class VerdictRow(Data):
    assertion_id: str
    proposition_id: str
    document_id: str
    doc: State
    code: State | Literal["skipped"]
    expired: bool
    pending: bool
    gates: bool
    severity: Severity
    trust: Trust
    enforcement: Enforcement | Literal["retired"]
    text: str
    locations: Locations
    broken_by: str | None
    notes: list[str]
    behavior: BehaviorState | UnsetType = UNSET
    changed_evidence: tuple[ChangedEvidence, ...] | UnsetType = UNSET
    verifiers: tuple[VerifierRun, ...] | UnsetType = UNSET  # with --run-verifiers
    advisories: tuple[Advisory, ...] | UnsetType = UNSET
    graded_by: tuple[str, ...] | UnsetType = UNSET  # external resolvers
    ungraded: bool | UnsetType = UNSET  # a selector or a verifier of it gave no result
    owner: str | UnsetType = UNSET
    ttl: str | UnsetType = UNSET
    mentioned: list[str] | UnsetType = UNSET  # the changed names and values that the sentence has
    sides: list[SideReport] | UnsetType = UNSET  # when one needs attention, and with --explain
    proposal: Proposal | UnsetType = UNSET
    remediation: Remediation | UnsetType = UNSET


class Weakened(Data):
    """A claim of which less is asked than was, and who saw to that."""

    assertion_id: str
    location: Location
    text: str
    how: str  # such as "retires the claim"
    event_id: str
    author: str
    date: str
    reason: str
    would_gate: bool  # whether the change would have broken it otherwise
    notes: list[str]  # and how


class ResolverChange(Data):
    """What a change does to a resolver. One that it adds or edits cannot make a verdict better."""

    name: str
    change: Literal["added", "edited", "removed"]


class LedgerChange(Data):
    """A claim whose event in force differs from the fork point's. Reviewers cannot see it in a diff."""

    assertion_id: str
    change: Literal["recorded", "reanchored", "retired"]
    before: EventReport | None
    after: EventReport


class Since(Data):
    base: str | None  # the merge base
    preexisting: int  # claims that gate or warn for no new cause, and are left out
    changes: list[LedgerChange]
    resolvers: list[ResolverChange]
    weakened: list[Weakened]


class BannerChange(Data):
    path: str
    change: Literal["added", "updated", "removed"]


class Summary(Data):
    total: int
    gating: int
    warning: int
    clean: int
    pending: int
    retired: int
