"""A verdict, as a resolver is told of it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

import msgspec

from hibi_engine.model import Match, Side
from hibi_engine.policy import Verdict
from hibi_engine.text import Text

from ..resolver import protocol as wire
from ..resolver.offsets import region_of
from ..snapshot import Snapshot, Unreadable


def kinds_of(side: Side) -> frozenset[str]:
    built_in = (str(selector.__struct_config__.tag) for selector in _built_in(side, (0, 0)))
    return frozenset((*built_in, *(msgspec.json.decode(custom)["kind"] for custom in side.custom)))


def assertion(verdict: Verdict, snapshot: Snapshot) -> wire.Assertion:
    event, terms = verdict.event, verdict.event.terms
    sides = zip_longest(event.sides, (verdict.doc, *verdict.code))
    doc, *code = (_bundle(side, place, snapshot) for side, place in sides)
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
        behavioral=True if terms.behavior else None,
    )


def resolve_params(verdict: Verdict, snapshot: Snapshot) -> wire.ResolveParams:
    sent, event = assertion(verdict, snapshot), verdict.event

    def content(path: str) -> Any:
        text = snapshot.readable(path)
        return text.derive(_encoded) if text else None

    files = wire.Files(
        content(sent.anchor.doc.file), {one.file: content(one.file) for one in sent.anchor.code}
    )
    fingerprint = event.proposition.removeprefix("prop_")
    proposition = wire.Proposition(event.proposition, event.text, fingerprint, event.terms.trust)
    return wire.ResolveParams(sent, files, proposition)


def _encoded(text: Text) -> msgspec.Raw:
    """Once, though it is sent with each of its claims."""
    return msgspec.Raw(msgspec.json.encode(text.content))


def _bundle(side: Side, found: Match | None, snapshot: Snapshot) -> wire.SelectorBundle:
    """Under the name that the file has now."""
    path, span = found.file if found else side.file, side.position or (0, 0)
    if side.position:
        text = snapshot.readable(path)
        if not text or text.blob != side.blob:
            if snapshot.repo.has(side.blob):
                with suppress(Unreadable):
                    text = snapshot.snapshots.text(side.file, side.blob)
            elif found and found.holds and found.span:
                span = found.span  # the attested version was never committed, so only this can be converted
        region = region_of(text.content if text else "", *span)
        span = region.start, region.end
    selectors = [*map(msgspec.to_builtins, _built_in(side, span)), *map(msgspec.json.decode, side.custom)]
    return wire.SelectorBundle(path, selectors)


def _built_in(side: Side, span: tuple[int, int]) -> Iterator[wire.BuiltInSelector]:
    quote, values = side.quote, side.values
    node = side.node if side.node and side.node.language != "text" else None
    if quote:
        yield wire.TextQuoteSelector(quote.exact, quote.prefix, quote.suffix)
    if side.position:
        yield wire.TextPositionSelector(*span)
    if node:
        yield wire.AstNodeSelector(node.language, node.node_type, node.structural_hash, node.semantic_hash)
    if node and values:
        yield wire.ValueSelector(node.language, values.node_kind, ", ".join(values.literals))
    if side.inline_id:
        yield wire.InlineIdSelector(side.inline_id)
    if side.coarse:
        yield wire.CoarseSelector(side.file)
