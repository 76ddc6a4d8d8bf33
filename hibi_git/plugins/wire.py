"""A case, as a resolver is told of it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict
from hibi_engine.text import Text

from ..resolver import protocol as wire
from ..resolver.offsets import region_of
from ..snapshot import Snapshot, Unreadable


@lru_cache(64)
def kinds_of(side: Side) -> frozenset[str]:
    return frozenset(selector["kind"] for selector in _selectors(side, (0, 0)))


def assertion(verdict: Verdict, snapshot: Snapshot) -> wire.Assertion:
    event, terms = verdict.event, verdict.event.terms
    found = [verdict.doc, *verdict.code] + [None] * (len(event.sides) - 1 - len(verdict.code))
    doc, *code = (_bundle(side, place, snapshot) for side, place in zip(event.sides, found, strict=True))
    return wire.Assertion(
        id=event.subject,
        proposition_id=event.proposition,
        document_id=event.document,
        owner=terms.owner,
        ref=terms.ref,
        anchor=wire.Anchor(doc, code),
        enforcement=terms.enforcement,
        verified=terms.trust == "verified",
        verifiers=list(terms.verifiers),
        attrs={},
        ttl=terms.ttl or None,
    )


def resolve_params(verdict: Verdict, snapshot: Snapshot) -> wire.ResolveParams:
    sent, event = assertion(verdict, snapshot), verdict.event

    def content(path: str) -> Any:
        text = readable(snapshot, path)
        return text.derive(_encoded) if text else None

    files = wire.Files(
        content(sent.anchor.doc.file), {one.file: content(one.file) for one in sent.anchor.code}
    )
    proposition = wire.Proposition(event.proposition, event.text, event.proposition.removeprefix("prop_"))
    return wire.ResolveParams(sent, files, proposition)


def readable(snapshot: Snapshot, path: str) -> Text | None:
    with suppress(Unreadable):
        return snapshot.text(path)
    return None


def _encoded(text: Text) -> msgspec.Raw:
    """Once, though it is sent with each of its claims."""
    return msgspec.Raw(msgspec.json.encode(text.content))


def _bundle(side: Side, found: Match | None, snapshot: Snapshot) -> wire.SelectorBundle:
    """Under the name that the file has now."""
    path, span = found.file if found else side.file, side.position or (0, 0)
    if side.position:
        text = readable(snapshot, path)
        if not text or text.blob != side.blob:
            if snapshot.repo.has(side.blob):
                with suppress(Unreadable):
                    text = snapshot.snapshots.text(side.file, side.blob)
            elif found and found.holds and found.span:
                span = found.span  # the attested version was never committed, so only this can be converted
        region = region_of(text.content if text else "", *span)
        span = region.start, region.end
    return wire.SelectorBundle(path, [*_selectors(side, span)])


def _selectors(side: Side, span: tuple[int, int]) -> Iterator[wire.Selector]:
    quote, values = side.quote, side.values
    node = side.node if side.node and side.node.language != "text" else None
    own = (
        quote and wire.TextQuoteSelector(quote.exact, quote.prefix, quote.suffix),
        side.position and wire.TextPositionSelector(*span),
        node
        and wire.AstNodeSelector(node.language, node.node_type, node.structural_hash, node.semantic_hash),
        node and values and wire.ValueSelector(node.language, values.node_kind, ", ".join(values.literals)),
        side.inline_id and wire.InlineIdSelector(side.inline_id),
        side.coarse and wire.CoarseSelector(side.file),
    )
    yield from (msgspec.to_builtins(selector) for selector in own if selector)
    yield from map(msgspec.json.decode, side.custom)
