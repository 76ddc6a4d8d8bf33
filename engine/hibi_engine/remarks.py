"""What evidence, verifiers and resolvers add to a claim's verdict."""

from typing import Any, Literal

from msgspec import Struct

from .model import Record


class Open(Struct, omit_defaults=True, rename="camel"):
    """A value that other programs write too, so keys that hibi does not know are passed over."""


class ChangedEvidence(Open):
    """A definition or file that a behavioral claim rests on, and that is not as it was attested."""

    path: str
    kind: str  # from hibi itself: changed, new or missing
    detail: str = ""
    symbol: str = ""  # empty for a whole file
    line: int = 0


class Provenance(Open):
    """Which model gave an advisory, and from what."""

    model: str
    prompt_hash: str
    context_hash: str
    params: dict[str, Any] = {}


class Advisory(Open):
    """A resolver's remark on a claim. It changes no state."""

    resolver: str
    message: str
    provenance: Provenance | None = None


class VerifierRun(Record, frozen=True):
    kind: str
    ref: str
    outcome: Literal["supported", "refuted", "no-result", "unlisted"]
    detail: str = ""
    output: str = ""  # the end of what a failed command printed


class Remarks(Record, frozen=True):
    changed_evidence: tuple[ChangedEvidence, ...] = ()
    verifiers: tuple[VerifierRun, ...] = ()
    advisories: tuple[Advisory, ...] = ()
    notes: tuple[str, ...] = ()
    graded_by: tuple[str, ...] = ()
    ungraded: bool = False  # a selector or a verifier of it gave no result
    needs_consent: bool = False  # and that is because no resolver may start


NO_REMARKS = Remarks()
