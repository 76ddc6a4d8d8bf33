"""Candidates for claims: the few sentences that say most about what one definition does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from hibi_engine.anchor import anchoring
from hibi_engine.errors import HibiError
from hibi_engine.events import Attest, Enforcement
from hibi_engine.facts.judging import Judged
from hibi_engine.facts.model import Evidence, Fact
from hibi_engine.facts.project import Project
from hibi_engine.facts.summary import Summary, around
from hibi_engine.facts.wording import wording
from hibi_engine.index import Kind
from hibi_engine.model import Role, Span, Target
from hibi_engine.text import Text, digest

from ..cache import Table
from ..record.spec import CodeSpec, Spec
from ..results import Location
from ..workspace import Workspace
from .report import Basis, Candidate

MOST_CANDIDATES = 20
# What a definition of each kind says of behaviour. A whole class changes too often for a claim.
_WORTH: dict[Kind, tuple[float, Basis]] = {
    Kind.FUNCTION: (1, "name"),
    Kind.PROPERTY: (0.9, "name"),
    Kind.VARIABLE: (0.7, "value"),
}


class Proposer:
    def __init__(self, workspace: Workspace, project: Project, enforcement: Enforcement) -> None:
        self._workspace, self._project, self._enforcement = workspace, project, enforcement
        self._pins: Table[bool] = workspace.cache.table("pins", bool)

    def candidates(self, facts: Sequence[Judged], summaries: dict[str, Summary]) -> list[Candidate]:
        """Best first. Each has been tried, so that `record` will take it."""
        found: list[Candidate] = []
        for score, doc, at, fact, basis in sorted(
            self._ranked(facts, summaries), key=lambda one: (-one[0], *one[1:3])
        ):
            text, evidence = self._project.text(doc), fact.evidence
            if text and evidence and (claim := self._claim(text, at, evidence)):
                place, line = Location(evidence.file, evidence.line), text.line_at(at[0])
                found.append(
                    Candidate(
                        doc, line, text.slice(at), fact.subject, evidence.symbol, basis, score, place, claim
                    )
                )
            if len(found) == MOST_CANDIDATES:
                break
        return found

    def _ranked(
        self, facts: Sequence[Judged], summaries: dict[str, Summary]
    ) -> Iterator[tuple[float, str, Span, Fact, Basis]]:
        scores = {doc: dict(summary.behaviour) for doc, summary in summaries.items() if summary.behaviour}
        spans = {doc: list(sentences) for doc, sentences in scores.items()}
        within: dict[tuple[str, Span], list[Fact]] = defaultdict(list)
        for one in facts:
            if one.doc in spans and (sentence := around(spans[one.doc], one.fact.at[0])):
                within[one.doc, sentence].append(one.fact)
        for (doc, at), said in within.items():
            if any(fact.state == "false" for fact in said):
                continue
            options = [
                (worth, fact) for fact in said if fact.state == "holds" and (worth := self._worth(fact))
            ]
            if options:
                (weight, basis), fact = max(options, key=lambda option: (option[0][0], -option[1].at[0]))
                yield round(scores[doc][at] * weight, 2), doc, at, fact, basis

    def _worth(self, fact: Fact) -> tuple[float, Basis] | None:
        if not fact.evidence or not fact.evidence.symbol:
            return None
        symbol, _, parameter = fact.evidence.symbol.partition("(")
        for definition in self._project.index.files.outline(fact.evidence.file).by_symbol.get(symbol, ()):
            if not definition.is_implicit:
                return (0.6, "parameter") if parameter else _WORTH.get(definition.kind)
        return None

    def _claim(self, text: Text, at: Span, evidence: Evidence) -> Spec | None:
        """By its quote if that singles it out, since a quote outlasts edits to the page."""
        quote, code = text.slice(at), self._project.text(evidence.file)
        key = text.path, wording(quote.encode())
        if (
            key in self._recorded
            or not code
            or not self._can_pin("code", code, Target(symbol=evidence.symbol))
        ):
            return None
        self._recorded.add(key)  # the same sentence twice in a page is one claim
        side = CodeSpec(file=evidence.file, symbol=evidence.symbol)
        claim = Spec(doc=text.path, code=[side], enforcement=self._enforcement)
        if self._can_pin("doc", text, Target(quote=quote)):
            claim.doc_quote = quote
        elif self._can_pin("doc", text, Target(chars=at)):
            claim.doc_range = f"{at[0]}:{at[1]}"
        else:
            return None
        return claim

    def _can_pin(self, role: Role, text: Text, target: Target) -> bool:
        key = digest(role, text.path, text.blob, repr(target))
        if (known := self._pins.get(key)) is not None:
            return known
        try:
            anchoring(role).pin(text, target)
        except HibiError:
            return self._pins.put(key, False)
        return self._pins.put(key, not isinstance(self._workspace.repo.attribute(text.path, "filter"), str))

    @cached_property
    def _recorded(self) -> set[tuple[str, bytes]]:
        """The document and the words of each sentence that has had a claim."""
        if not self._workspace.store.exists:
            return set()
        events = (event for events in self._workspace.ledger().claims.values() for event in events)
        sides = (event.sides[0] for event in events if isinstance(event, Attest))
        return {(side.file, wording(side.quote.exact.encode())) for side in sides if side.quote}
