"""What a file offers: its definitions, and the spans that a lost side may have become."""

from .. import thresholds as limit
from ..languages.language import source_of
from ..model import Candidate, Side, Span
from ..text import Text, digest
from . import Definition, as_text, symbol_form
from .equivalence import implied_by
from .normal_form import normalise
from .parse import Source, parsed
from .places import NAMED_ASPECTS, form_of, part_of, whole
from .search import similarity
from .sighting import recorded
from .snapping import snap
from .symbols import Symbol, outline


def definitions(text: Text) -> list[Definition]:
    source = parsed(text)
    return [_definition(source, symbol) for symbol in outline(source, False)] if source else []


def _definition(source: Source, symbol: Symbol) -> Definition:
    declared, language = symbol.declared, source.language
    parameters = tuple(
        (source_of(label), source_of(default) if default else None)
        for _, label, default in language.parameters(declared.holder)
    )
    value = declared.value
    literal = None
    if value and value.descendant_count < limit.MAX_LITERALS:
        form = normalise(language, [value], value.end_byte)
        if len(form.literals) == sum(map(bool, form.origins)) == 1:
            literal = source_of(value).strip()
    place = whole(source, symbol)
    return Definition(symbol.path, declared.kind, source.span(place.start, place.end), parameters, literal)


def form_digest(text: Text, span: Span) -> str:
    source = parsed(text)
    place = source and snap(source, *source.byte_range(span))
    if not source or not place:
        return as_text.hash_of(text.content, span)
    return digest(form_of(source, place).semantic_hash(), implied_by(source, place))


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
