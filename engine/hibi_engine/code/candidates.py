"""Looking for a lost side: the words to search by, and the spans that it may have become."""

import re

from .. import thresholds as limit
from ..model import Candidate, Side, Span
from ..text import WORD, Text
from . import as_text, symbol_form
from .duplicates import recorded
from .parse import parsed
from .places import NAMED_ASPECTS, part_of
from .snapping import snap
from .symbols import outline
from .text_search import similarity


def clues(side: Side) -> frozenset[str]:
    """A side with a symbol is found only under that symbol, whatever became of its comments and body."""
    if side.node and side.node.symbol:
        return frozenset(re.findall(r"\w+", side.node.symbol))
    return frozenset(WORD.findall(side.quote.exact if side.quote else ""))


def candidates(side: Side, text: Text) -> list[Candidate]:
    quote, node, source = recorded(side), side.node, parsed(text)
    spans: dict[Span, str] = {}
    if source and node and node.aspect in NAMED_ASPECTS:
        for symbol in outline(source, False):
            if place := part_of(source, symbol, node.aspect, node.parameter):
                spans[source.span(place.start, place.end)] = symbol_form(symbol.path, node)
    if not spans:
        for span in as_text.resembling(quote, text.content):
            place = snap(source, *source.byte_range(span)) if source else None
            spans[
                source.span(place.start, place.end) if source and place else as_text.grown(text.content, span)
            ] = ""
    found = (Candidate(similarity(quote.exact, text.slice(span)), span, name) for span, name in spans.items())
    return sorted(found, key=lambda candidate: -candidate.similarity)[: limit.MAX_CANDIDATES]
