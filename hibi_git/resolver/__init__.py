"""The SDK for resolvers in Python. docs/resolvers.md has an example."""

from hibi_engine.events import Verifier
from hibi_engine.remarks import Advisory, ChangedEvidence, Provenance

from .offsets import region_of, span_of
from .protocol import (
    Anchor,
    Assertion,
    DescribeResult,
    Files,
    Proposition,
    Region,
    ResolveParams,
    ResolveResult,
    Selector,
    SelectorBundle,
    Verdict,
    VerdictEvidence,
    VerifyParams,
    VerifyResult,
)
from .server import serve_resolver

__all__ = [
    "Advisory",
    "Anchor",
    "Assertion",
    "ChangedEvidence",
    "DescribeResult",
    "Files",
    "Proposition",
    "Provenance",
    "Region",
    "ResolveParams",
    "ResolveResult",
    "Selector",
    "SelectorBundle",
    "Verdict",
    "VerdictEvidence",
    "Verifier",
    "VerifyParams",
    "VerifyResult",
    "region_of",
    "serve_resolver",
    "span_of",
]
