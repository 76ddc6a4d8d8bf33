"""A reanchor that changes some of a claim's sides and keeps the rest, as a spec and as a command."""

import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from hibi_engine.code import symbol_of
from hibi_engine.events import Attest
from hibi_engine.model import Match, Span
from hibi_engine.standing import DRAFT

from ..check.checker import Checker
from ..console import printable
from ..snapshot import Snapshot
from ..workspace import Workspace
from .spec import CodeSpec, Spec, listed


class Spot(NamedTuple):
    """A span to put a side on."""

    file: str
    span: Span
    symbol: str = ""


Moves = Mapping[int, Sequence[Spot]]  # by the index of a side, what takes its place; nothing drops it


def sentence_now(snapshot: Snapshot, event: Attest, doc: Match) -> str:
    text = doc.state == "changed" and snapshot.text(doc.file)
    return " ".join(text.slice(doc.span).split()) if text and doc.span else event.text


def code_spec(workspace: Workspace, spot: Spot) -> CodeSpec:
    span = None if spot.symbol else "{}:{}".format(*spot.span)
    return CodeSpec(file=workspace.shown(spot.file), symbol=spot.symbol or None, range=span)


def revision(workspace: Workspace, event: Attest, found: Sequence[Match], moves: Moves) -> Spec:
    spec = Spec()
    for spot in moves.get(0, ()):
        spec.doc, spec.doc_range = workspace.shown(spot.file), "{}:{}".format(*spot.span)
    if not moves.keys() - {0}:
        return spec
    # New code sides replace all the old ones, so those that stay are named too.
    code: list[str | CodeSpec] = []
    for index, (side, place) in list(enumerate(zip(event.sides, found, strict=True)))[1:]:
        if index in moves:
            code += (code_spec(workspace, spot) for spot in moves[index])
        elif place.span:
            code.append(
                code_spec(workspace, Spot(place.file, place.span, "" if place.renamed else symbol_of(side)))
            )
    spec.code = code
    spec.glob = [workspace.shown(side.file) for side in event.code if not side.quote]
    spec.selector = [msgspec.json.decode(custom) for side in event.code for custom in side.custom]
    return spec


def flags(spec: Spec) -> list[str]:
    """For what `revision` sets, and for a reference and a TTL."""
    single = {"doc": spec.doc, "doc-range": spec.doc_range, "ref": spec.ref, "ttl": spec.ttl}
    sides = (f"{c.file}::{c.symbol}" if c.symbol else f"{c.file}:{c.range}" for c in listed(spec.code))
    return [
        *(f"--code={side}" for side in sides),
        *(f"--glob={glob}" for glob in listed(spec.glob)),
        *(f"--selector={msgspec.json.encode(one).decode()}" for one in listed(spec.selector)),
        *(f"--{name}={value}" for name, value in single.items() if value is not None),
    ]


def command(checker: Checker, *words: str) -> str:
    """Safe to paste, and about the checker's snapshot."""
    at = [] if checker.snapshot.id == DRAFT else ["--at", checker.snapshot.commit[:12]]
    return printable(shlex.join(["hibi", *words, *at]))
