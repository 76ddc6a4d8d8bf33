"""Candidates: statements that could be recorded as they are, each tried before it is offered."""

from collections.abc import Iterator
from functools import cache

from hibi_engine import code, prose
from hibi_engine.errors import HibiError
from hibi_engine.events import Enforcement
from hibi_engine.model import Target
from hibi_engine.prose.search import search
from hibi_engine.scan.candidates import Proposal, proposals
from hibi_engine.scan.statements import Statement, wording
from hibi_engine.text import Text
from hibi_engine.thresholds import MAX_QUOTE_CHARS, MIN_QUOTE_CHARS

from ..record.spec import CodeSpec, Spec
from ..results import Location
from .index import Index
from .report import Candidate


class Proposer:
    def __init__(self, index: Index, enforcement: Enforcement, recorded: set[tuple[str, bytes]]) -> None:
        """`recorded` has the document and the words of each sentence that has a claim."""
        self.index, self.enforcement, self.recorded = index, enforcement, recorded
        self._pins = cache(self._can_pin)
        self._is_stored_as_is = cache(
            lambda path: not isinstance(index.snapshots.repo.attribute(path, "filter"), str)
        )

    def candidates(self, text: Text, statements: list[Statement]) -> Iterator[Candidate]:
        for statement in statements if self._is_stored_as_is(text.path) else ():
            anchored = (
                (one, spec) for one in proposals(statement, self.index.now) if (spec := self._code(one))
            )
            if (best := next(anchored, None)) and (claim := self._claim(text, statement, best[1])):
                score, mention, thing, basis = best[0]
                start, end = statement.passage[:2]
                place = Location(thing.file, thing.line)
                symbol = best[0].symbol or thing.label
                yield Candidate(
                    text.path,
                    text.line_at(start),
                    text.slice((start, end)),
                    mention.written,
                    symbol,
                    basis,
                    score,
                    place,
                    claim,
                )

    def _code(self, proposal: Proposal) -> CodeSpec | None:
        thing, symbol = proposal.thing, proposal.symbol
        if not self._pins(thing.file, Target(symbol=symbol) if symbol else Target(chars=thing.span)):
            return None
        if symbol:
            return CodeSpec(file=thing.file, symbol=symbol)
        text = self._text(thing.file)
        if self._pins(thing.file, Target(quote=text.slice(thing.span))):
            return CodeSpec(file=thing.file, quote=text.slice(thing.span))
        return CodeSpec(file=thing.file, range="{}:{}".format(*thing.span))

    def _can_pin(self, path: str, target: Target) -> bool:
        try:
            return self._is_stored_as_is(path) and bool(code.pin(self._text(path), target))
        except HibiError:
            return False

    def _claim(self, text: Text, statement: Statement, side: CodeSpec) -> Spec | None:
        """By its quote if that singles it out, since a quote outlasts edits to the page."""
        span = statement.passage.start, statement.passage.end
        quote = text.slice(span)
        # The same sentence twice in a page is one claim.
        if (key := (text.path, wording(quote.encode()))) in self.recorded:
            return None
        self.recorded.add(key)
        claim = Spec(doc=text.path, code=[side], enforcement=self.enforcement)
        if not MIN_QUOTE_CHARS <= len(quote) <= MAX_QUOTE_CHARS:
            return None
        if len(runs := search(text, quote)) == 1 and (runs[0][0].start, runs[0][-1].end) == span:
            claim.doc_quote = quote
            return claim
        try:
            prose.pin(text, Target(chars=span))
        except HibiError:
            return None
        claim.doc_range = "{}:{}".format(*span)
        return claim

    def _text(self, path: str) -> Text:
        return self.index.text(path, self.index.present.blob(path))
