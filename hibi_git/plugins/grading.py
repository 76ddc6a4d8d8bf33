"""A grader's verdict, merged into hibi's own."""

from collections.abc import Sequence

from msgspec.structs import replace

from hibi_engine.ledger import Ledger
from hibi_engine.model import BUILT_IN_KINDS, Cause, Match, Side, State
from hibi_engine.policy import STATES, Verdict

from ..resolver.offsets import span_of
from ..resolver.protocol import Region
from ..resolver.protocol import Verdict as Answer
from ..snapshot import Snapshot
from .client import Fault
from .registry import Resolver
from .wire import kinds_of

_GRAVITY = (None, "unverified", "supported", "at-risk", "refuted")


def merged(
    verdict: Verdict, resolver: Resolver, answer: Answer, snapshot: Snapshot, may_override: bool
) -> Verdict:
    """Only a resolver that overrides a built-in kind can make a side better than hibi found it."""
    event, evidence = verdict.event, answer.evidence
    claimed = [kinds_of(side) & resolver.kinds for side in event.sides]
    has_built_in = any(kinds.intersection(BUILT_IN_KINDS) for kinds in claimed)
    overrides = may_override and has_built_in and not verdict.remarks.graded_by
    confidence = evidence.similarity or evidence.confidence or 0.0

    def graded(own: Match, state: State, region: Region | None) -> Match:
        if not overrides and STATES.index(state) < STATES.index(own.state) + bool(own.span):
            return own
        found = Match(state, own.file, cause=Cause.RESOLVER, detail=resolver.name, confidence=confidence)
        if state == "orphaned":
            return found
        if region and (text := snapshot.readable(own.file)):
            start, end = (
                min(at, len(text.content)) for at in span_of(text.content, region.start, region.end)
            )
            return replace(found, line=text.line_at(start), span=(start, max(start, end)))
        return replace(found, line=own.line, span=own.span)

    doc = graded(verdict.doc, answer.doc, evidence.doc_region) if answer.doc else verdict.doc
    code = list(verdict.code) if doc.holds else []
    if doc.holds:
        if answer.code == "skipped":
            raise Fault("skipped the code of a sentence that holds")
        if len(event.sides) == 1 and answer.code not in ("unchanged", "moved"):
            event = replace(event, sides=(*event.sides, Side("code", doc.file)))  # for the state to stand on
        code += [Match("unchanged", side.file) for side in event.sides[1 + len(code) :]]
        every = range(len(code))
        own = [index for index, kinds in enumerate(claimed[1:]) if kinds]
        judged = every if overrides or not own else own
        placed = every if len(evidence.code_regions) == len(code) else judged
        regions = dict(zip(placed, evidence.code_regions, strict=False))
        for index in judged:
            code[index] = graded(code[index], answer.code, regions.get(index))

    before = verdict.remarks
    behavior = max(verdict.behavior, answer.behavior, key=_GRAVITY.index)
    remarks = replace(
        before,
        graded_by=(*before.graded_by, resolver.name),
        notes=(*before.notes, *filter(str.strip, answer.notes)),
        changed_evidence=(*before.changed_evidence, *evidence.changed_evidence),
    )
    verdict = replace(verdict, event=event, doc=doc, code=tuple(code), behavior=behavior, remarks=remarks)
    return verdict if verdict.drifted else replace(verdict, broken_by="")


def unvouched(
    verdict: Verdict, resolver: Resolver, snapshot: Snapshot, forks: Sequence[Snapshot], ledger: Ledger
) -> Verdict:
    """A resolver that a change edits cannot clear a file that the change edits too. A new attestation can."""
    attested = {side.blob for event in ledger.claims[verdict.id] for side in event.sides if side.custom}
    found, notes = [verdict.doc, *verdict.code], []
    for index, (side, match) in enumerate(zip(verdict.event.sides, found, strict=False)):
        if not match.holds or not (kinds_of(side) & resolver.kinds).difference(BUILT_IN_KINDS):
            continue
        blob = snapshot.blob(match.file)
        if blob not in attested and all(blob != fork.blob(side.file) for fork in forks):
            found[index] = replace(match, state="changed", cause=Cause.RESOLVER, detail=resolver.name)
            notes.append(
                f"this change edits both {match.file} and the resolver {resolver.name}, which grades it"
            )
    remarks = replace(verdict.remarks, notes=(*verdict.remarks.notes, *notes))
    return replace(verdict, doc=found[0], code=tuple(found[1:]) if found[0].holds else (), remarks=remarks)
