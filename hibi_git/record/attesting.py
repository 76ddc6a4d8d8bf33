"""Recording and reanchoring: which claim, which sides, and how much trust survives."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from hibi_engine.errors import HibiError
from hibi_engine.events import Action, Attest, Enforcement, Terms, Trust
from hibi_engine.ledger import identity, wording
from hibi_engine.model import Match, Side
from hibi_engine.past import pins
from hibi_engine.prose import sentence
from hibi_engine.text import digest

from ..check.checker import Checker
from ..check.events import Pinned, pinned
from ..results import Data
from .spec import Spec
from .terms import revised
from .writer import Writer


class Attested(Data):
    claim_id: str
    outcome: Literal["recorded", "reanchored", "unchanged"]
    event_id: str
    text: str
    trust: Trust
    enforcement: Enforcement
    downgraded: bool
    sides: list[Pinned]
    before: list[Pinned] | UnsetType = UNSET


def new_sides(writer: Writer, spec: Spec) -> list[Side]:
    target = spec.doc_target()
    if spec.doc is None or target is None:
        raise HibiError(
            "a claim needs a sentence", "Give --doc PATH with --doc-quote, --doc-range or --doc-line."
        )
    sides = [writer.pinner.doc(writer.pinner.path(spec.doc), target), *writer.pinner.code(spec)]
    if len(sides) == 1 and not (spec.verifier or spec.ttl or spec.selector):
        hint = "Add --code FILE::SYMBOL, or else a --glob, --verifier or --ttl."
        raise HibiError("nothing could make this claim stale: it has no code side", hint)
    return writer.pinner.with_selectors(sides, spec)


def record(writer: Writer, claim: str, sides: Sequence[Side], spec: Spec) -> Attested:
    """`claim` is the id that the sides give. Recording a claim again is a reanchor, if anything differs."""
    writer.allow(spec.verifiers())
    claim = _owner(writer, claim, sides)
    if claim not in writer.ledger.claims:
        terms = revised(Terms(ref=writer.snapshot.commit), spec)
        return _report(_attest(writer, claim, sides, terms, None, "record"), "recorded")
    verdict = writer.checker.verdict(claim, blame=False)
    same = verdict.status == "in-force" and _same_places(writer, verdict.event, sides)
    if same and revised(verdict.event.terms, spec) == verdict.event.terms and verdict.behavior != "at-risk":
        return _report(verdict.event, "unchanged")
    return _renew(writer, verdict.event, sides, spec, "reanchor", unchanged=same)


def reanchor(
    writer: Writer, claim: str, spec: Spec, action: Action = "reanchor", reason: str = ""
) -> Attested:
    writer.allow(spec.verifiers())
    old, pinner = writer.checker.verdict(claim, blame=False).event, writer.pinner
    found = writer.checker.matches(old)
    if target := spec.doc_target():
        inline_id = target.inline_id if spec.inline_id is not None else ""
        doc = pinner.doc(
            found[0].file if spec.doc is None else pinner.path(spec.doc), replace(target, inline_id=inline_id)
        )
    elif spec.doc is not None:
        doc = _move(writer, old, 0, pinner.path(spec.doc))
    else:
        doc = pinner.again(old.doc, found[0], claim)

    files = {place.file for side, place in zip(old.code, found[1:], strict=True) if side.quote}
    code = pinner.code(spec, writer.workspace.shown(files.pop()) if len(files) == 1 else None)
    if (
        len(code) == 1 == len(old.code)
        and code[0].coarse
        and old.code[0].quote
        and not (spec.glob or spec.coarse)
    ):
        code = [_move(writer, old, 1, code[0].file)]  # a file alone says where the span went
    code = code or [pinner.again(side, place, claim) for side, place in zip(old.code, found[1:], strict=True)]
    sides = [doc, *code]
    if not any(side.custom for side in sides) and (custom := sum((side.custom for side in old.sides), ())):
        sides = pinner.with_custom(sides, custom)
    sides = pinner.with_selectors(sides, spec)
    return _renew(writer, old, sides, spec, action, _is_pure_move(writer, old, found, sides), reason)


def _renew(
    writer: Writer,
    old: Attest,
    sides: Sequence[Side],
    spec: Spec,
    action: Action,
    unchanged: bool,
    reason: str = "",
) -> Attested:
    asserted = spec.ref is not None or spec.verified or spec.trust is not None
    terms = revised(old.terms if unchanged else replace(old.terms, ref=writer.snapshot.commit), spec)
    downgraded = terms.trust == "verified" and not asserted and not unchanged
    terms = replace(terms, trust="inferred") if downgraded else terms
    event = _attest(writer, old.subject, sides, terms, old, action, downgraded, reason)
    return replace(_report(event, "reanchored"), before=[pinned(side) for side in old.sides])


def _attest(
    writer: Writer,
    claim: str,
    sides: Sequence[Side],
    terms: Terms,
    old: Attest | None,
    action: Action,
    downgraded: bool = False,
    reason: str = "",
) -> Attest:
    event = writer.attest(claim, sides, terms, old, action=action, downgraded=downgraded, reason=reason)
    if terms.ref != writer.snapshot.commit and not (old and old.terms.ref == terms.ref):
        _require_backing(writer, event)
    return event


def _require_backing(writer: Writer, event: Attest) -> None:
    """`--ref REV` reads REV in other commands. Here it would attest the wrong files in silence."""
    commit = writer.workspace.repo.peel(event.terms.ref) if event.terms.ref else None
    is_other = commit not in (writer.workspace.repo.head, writer.snapshot.commit)
    if commit and is_other and not writer.checker.timeline.hold(pins(event), commit):
        raise HibiError(
            f"the spans at {event.terms.ref} differ from those in {writer.snapshot.label}",
            f"--ref says what backs an attestation. To read that commit's files, use --at {commit[:12]}.",
        )


def _owner(writer: Writer, claim: str, sides: Sequence[Side]) -> str:
    """The claim that these sides belong to: one that has come to have them, or else their own."""
    for id in _holders(writer, claim, sides[0]):
        if (verdict := writer.checker.verdict(id, blame=False)).visible and _same_places(
            writer, verdict.event, sides, or_changed=True
        ):
            return id
    while claim in writer.ledger.claims:
        verdict = writer.checker.verdict(claim, blame=False)
        if (
            verdict.status != "in-force"
            or not verdict.doc.holds
            or _same_places(writer, verdict.event, sides, or_changed=True)
        ):
            break
        # The claim with this id was pointed elsewhere and lives on. Taking its id back would end it.
        claim = "asrt_" + digest(claim)
        writer.reread(claim)
    return claim


def _holders(writer: Writer, claim: str, doc: Side) -> Iterator[str]:
    """The claims that were attested with the sides that give this id, perhaps in files since renamed."""
    ledger = writer.ledger
    yield from ledger.by_identity.get(claim, ())
    if ledger.by_wording and (key := wording(sentence(doc))) in ledger.by_wording:
        if key not in writer.relocated:
            writer.relocated[key] = _relocated(writer.checker, key)
        yield from writer.relocated[key].get(claim, ())


def _relocated(checker: Checker, key: str) -> dict[str, list[str]]:
    """The claims with one wording whose sides have left their files, by the id that they would get now."""
    found: dict[str, list[str]] = {}
    for event in checker.ledger.by_wording[key]:
        places = zip(event.sides, checker.matches(event), strict=True)
        sides = tuple(replace(side, file=found.file) for side, found in places)
        if sides != event.sides:
            found.setdefault(identity(event.text, sides), []).append(event.subject)
    return found


def _same_places(writer: Writer, old: Attest, sides: Sequence[Side], or_changed: bool = False) -> bool:
    """With `or_changed`, a claim that is stale needs only its sentence to be in the same place."""
    pairs = list(zip(old.sides, writer.checker.matches(old), strict=True))
    if or_changed and not all(place.holds for _, place in pairs):
        pairs, sides = pairs[:1], sides[:1]
    were = {(place.holds, place.file, place.span, side.custom) for side, place in pairs}
    return were == {(True, side.file, side.position, side.custom) for side in sides}


def _is_pure_move(writer: Writer, old: Attest, found: Sequence[Match], sides: Sequence[Side]) -> bool:
    """The very same sentence, wherever it is now, about code that has not stirred."""
    before, after = old.doc.quote, sides[0].quote
    if not (before and after and before.exact == after.exact and len(sides) == len(old.sides)):
        return False
    code = zip(found[1:], sides[1:], strict=True)
    return all(
        place.state == "unchanged" and (place.file, place.span) == (side.file, side.position)
        for place, side in code
    )


def _move(writer: Writer, old: Attest, index: int, path: str) -> Side:
    from hibi_engine.anchor import find

    side = old.sides[index]
    return writer.pinner.again(replace(side, file=path), find(side, writer.pinner.text(path)), old.subject)


def _report(event: Attest, outcome: Literal["recorded", "reanchored", "unchanged"]) -> Attested:
    terms, sides = event.terms, [pinned(side) for side in event.sides]
    downgraded = event.downgraded and outcome != "unchanged"
    return Attested(
        event.subject, outcome, event.id, event.text, terms.trust, terms.enforcement, downgraded, sides
    )
