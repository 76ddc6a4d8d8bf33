"""The messages between hibi and a resolver: one JSON object a line, on standard input and output.

Offsets count UTF-16 units of the file's text as it is sent: without a BOM, and with `\\n` line ends.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from hibi_engine.events import Trust, Verifier
from hibi_engine.model import State
from hibi_engine.remarks import Advisory, ChangedEvidence, Open

Offset = Annotated[int, Meta(ge=0, description="In UTF-16 units of the text in `files`.")]
Behavior = Literal["unverified", "at-risk", "supported", "refuted"]


class Sent(Struct, rename="camel"):
    """A part of a request. Every key is sent, so that no resolver needs to know a default."""


class TextQuoteSelector(Sent, tag_field="kind", tag="text-quote"):
    exact: str
    prefix: str
    suffix: str


class TextPositionSelector(Sent, tag_field="kind", tag="text-position"):
    """Where the span was when it was attested."""

    start: Offset
    end: Offset


class AstNodeSelector(Sent, tag_field="kind", tag="ast-node"):
    language: str
    node_type: str
    structural_hash: str
    semantic_hash: str


class ValueSelector(Sent, tag_field="kind", tag="value"):
    language: str
    node_kind: str
    value: str


class InlineIdSelector(Sent, tag_field="kind", tag="inline-id"):
    id: str


class CoarseSelector(Sent, tag_field="kind", tag="coarse"):
    pattern: str


BuiltInSelector = (
    TextQuoteSelector
    | TextPositionSelector
    | AstNodeSelector
    | ValueSelector
    | InlineIdSelector
    | CoarseSelector
)
Selector = Annotated[dict[str, Any], Meta(title="Selector")]
"""A built-in selector, or an object that was given to `record --selector`. Each has a `kind`."""


class SelectorBundle(Sent):
    """One side of an anchor."""

    file: str
    selectors: list[Selector]

    def selector(self, kind: str) -> Selector | None:
        return next((selector for selector in self.selectors if selector["kind"] == kind), None)


class Anchor(Sent):
    doc: SelectorBundle
    code: list[SelectorBundle]


class Assertion(Sent, omit_defaults=True):
    """A claim."""

    id: str
    proposition_id: str
    document_id: str
    owner: str
    ref: str
    anchor: Anchor
    enforcement: Literal["enforced", "suggested"]
    verified: bool
    verifiers: list[Verifier]
    attrs: dict[str, Any]
    ttl: str | None = None
    behavioral: bool | None = None


class Proposition(Sent):
    """The claim's sentence, on one line."""

    id: str
    text_cache: str
    fingerprint: str
    authored_trust: Trust = "inferred"


class Files(Sent):
    """The text of each anchored file; null where there is none."""

    doc: str | None
    code: dict[str, str | None]


class Region(Open):
    start: Offset
    end: Offset


class VerdictEvidence(Open):
    """`codeRegions` has one region for each code side, or one for each side that has the resolver's kind."""

    doc_region: Region | None = None
    code_regions: list[Region] = field(default_factory=list)
    similarity: float | None = None
    confidence: float | None = None  # another name for it
    changed_evidence: list[ChangedEvidence] = field(default_factory=list)


class Verdict(Open, kw_only=True):
    """A grader's answer. Hibi works out `expired`, `gates` and the remedies itself, and `doc` if left out."""

    assertion_id: str = ""
    proposition_id: str = ""
    document_id: str = ""
    doc: State | None = None
    code: State | Literal["skipped"]
    behavior: Behavior | None = None
    expired: bool = False
    gates: bool = False
    evidence: VerdictEvidence = field(default_factory=VerdictEvidence)
    notes: list[str] = field(default_factory=list)
    advisories: list[Advisory] = field(default_factory=list)


class DescribeResult(Open, omit_defaults=False):
    """The answer to `describe`. An advisor with no `kinds` is asked about every claim."""

    name: str
    version: str
    kinds: list[str]
    tier: int = 1
    advisory: bool = False
    verifier_kinds: list[str] = field(default_factory=list)


class ResolveParams(Sent):
    assertion: Assertion
    files: Files
    proposition: Proposition | None = None


class ResolveResult(Open):
    """A grader gives a verdict. An advisor's verdict is dropped."""

    verdict: Verdict | None = None
    advisories: list[Advisory] = field(default_factory=list)


class VerifyParams(Sent):
    assertion: Assertion
    verifier: Verifier
    changed_evidence: list[ChangedEvidence] = field(default_factory=list)


class VerifyResult(Open):
    """Anything but `supported` or `refuted` is no result."""

    behavior: Behavior
    advisories: list[Advisory] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class RpcRequest(Open):
    """`params` are ResolveParams for `resolve` and VerifyParams for `verify`. `describe` has none."""

    id: int
    method: Literal["describe", "resolve", "verify"]
    params: Any = None
    jsonrpc: Literal["2.0"] | None = None


class RpcError(Open, omit_defaults=False):
    message: str
    code: int = -1


class RpcResponse(Open):
    """With the request's id, and an error or a result: DescribeResult, ResolveResult or VerifyResult."""

    id: int
    result: Any = None
    error: RpcError | None = None
    jsonrpc: str | None = None
