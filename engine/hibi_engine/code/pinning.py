"""Making a code side."""

from msgspec.structs import replace

from .. import thresholds as limit
from ..errors import HibiError
from ..hints import NodeHints
from ..languages.language import source_of
from ..model import Match, Node, Quote, Side, Span, Target, Values
from ..text import Text
from . import as_text
from .duplicates import count_duplicates, recorded
from .equivalence import hash_for, implied_by, matches
from .normal_form import Form
from .parse import Source, memoised, parsed, version_of
from .places import NAMED_ASPECTS, Place, body_hash, form_of, structure_of
from .renames import lookalikes, variables_of
from .snapping import snap
from .spans import contenders, count_siblings
from .surroundings import compare, names_used, record
from .symbol_spec import named_place
from .symbols import enclosing, lookup
from .text_marks import block_of_lines
from .text_search import fit, fit_of_each_side, pointed_at, squeeze, stripped

_MOST_PEERS = 16


def pin(text: Text, target: Target) -> Side:
    if target.symbol is None:
        return pin_span(text, pointed_at(text, target))
    source = parsed(text)
    if not source:
        raise HibiError(f"{text.path} is graded as text, so it has no symbols", "Give a quote or lines.")
    return pin_place(text, source, *named_place(source, text.path, target.symbol))


def pin_span(text: Text, span: Span) -> Side:
    source = parsed(text)
    if source and block_of_lines(source, *source.byte_range(span)):
        return as_text.pin(text, _with_continuations(text.content, span))
    place = source and snap(source, *source.byte_range(span))
    if source and place:
        side = pin_place(text, source, place)
        assert side.node
        if any(other[:3] == place[:3] for other in contenders(source, side.node, recorded(side))):
            return side
    return as_text.pin(text, span)


def _with_continuations(content: str, span: Span) -> Span:
    """Grown over the lines that a backslash joins to it."""
    start, end = content.rfind("\n", 0, span[0]) + 1, span[1]
    while content.endswith("\\\n", 0, start):
        start = content.rfind("\n", 0, start - 1) + 1
    while (end := content.find("\n", end)) > 0 and content[end - 1] == "\\":
        end += 1
    return stripped(content, (start, end if end > 0 else len(content)))


def repin(side: Side, text: Text, match: Match) -> Side:
    assert match.span
    source, node = parsed(text), side.node
    if source and node and node.aspect in NAMED_ASPECTS:
        start, end = source.byte_range(match.span)
        path = match.renamed or node.symbol
        for place in contenders(source, replace(node, symbol=path), recorded(side)):
            if place.start < end and start < place.end:
                return pin_place(text, source, place, node.parameter)
        if node.aspect == "parameter" and (symbol := enclosing(source, start, end)):
            return pin(text, Target(symbol=f"{symbol.path}({node.parameter})"))
    return pin_span(text, match.span)


def values_of(form: Form) -> Values | None:
    nodes = [node for index in form.literals[: limit.MAX_LITERALS] if (node := form.origins[index])]
    literals = tuple(source_of(node)[: limit.MAX_LITERAL_CHARS] for node in dict.fromkeys(nodes))
    return Values(nodes[0].type, literals) if nodes else None


@memoised
def _squeezed(source: Source) -> str:
    return squeeze(source.content)


def pin_place(text: Text, source: Source, place: Place, parameter: str = "") -> Side:
    form, symbol = form_of(source, place), place.symbol
    span = source.span(place.start, place.end)
    quote = text.quote(span)
    node = Node(
        source.language.name,
        place.kind,
        structure_of(source, place),
        form.semantic_hash(form.hinted),
        version_of(source.language.name),
        symbol.path if symbol else "",
        place.aspect,
        parameter,
        parts=len(place.pieces),
        namesakes=len(lookup(source, symbol.path)) if symbol else 1,
        typed=form.hinted,
        implied=implied_by(source, place),
        hints=NodeHints(
            body_hash=body_hash(source, symbol) if symbol else "",
            lookalikes=lookalikes(source, symbol) if symbol else (),
            repeated=_squeezed(source).count(squeeze(quote.exact)) > 1,
            misread=place.has_error,
        ),
    )
    node = _in_its_place(source, place, node, quote)
    return Side("code", text.path, text.blob, text.line_at(span[0]), quote, span, node, values_of(form))


def complete(side: Side, attested: Text) -> Side:
    """Give a side from an older hibi the hints that it lacks, from the file as it was attested."""
    node, span = side.node, side.position
    if not node or not span or attested.slice(span) != recorded(side).exact:
        return side
    if node.language == "text":
        return replace(side, node=replace(node, hints=as_text.hints_for(attested, span)))
    source = parsed(attested)
    if not source:
        return side
    extent = source.byte_range(span)
    for place in contenders(source, node, recorded(side)):
        if (place.start, place.end) == extent:
            if node.version != version_of(source.language.name):
                return replace(side, node=pin_place(attested, source, place, node.parameter).node)
            if node.hints.duplicates[1] > 1:
                return replace(side, node=_in_its_place(source, place, node, recorded(side)))
            used = names_used(source, place)
            hints = replace(
                node.hints,
                variables=variables_of(source, place, used) if used else node.hints.variables,
                surroundings=record(source, place),
                siblings=count_siblings(source, node),
            )
            return replace(side, node=replace(node, hints=hints))
    return side


def _in_its_place(source: Source, place: Place, node: Node, quote: Quote) -> Node:
    """Adds the hints that tell the place from others that say the same."""
    variables = variables_of(source, place, names_used(source, place))
    hints = replace(node.hints, variables=variables, surroundings=record(source, place))
    node = replace(node, hints=hints)
    if node.namesakes > node.parts or node.aspect not in NAMED_ASPECTS:
        return _among_its_like(source, node, quote, source.span(place.start, place.end))
    return node


def _among_its_like(source: Source, node: Node, quote: Quote, own: Span) -> Node:
    """Notes the places that could later be taken for this one, or for an edit of it."""
    same, lookalike_spans, peers = [], set(), 1
    for place in contenders(source, node, quote):
        span = source.span(place.start, place.end)
        if matches(source, place, node):
            same.append(span)
            if span != own and peers < _MOST_PEERS and not compare(source, place, node, strict=True):
                peers += 1
        elif min(fit_of_each_side(quote, source.content, span)) >= limit.SAME_PLACE_FIT:
            lookalike_spans.add(
                (hash_for(source, place, node), round(100 * fit(quote, source.content, span)))
            )
    hints = replace(
        node.hints,
        duplicates=count_duplicates(quote, source.content, own, same),
        lookalike_spans=tuple(sorted(lookalike_spans)[: limit.MAX_LOOKALIKES]),
        peers=peers,
        siblings=count_siblings(source, node),
    )
    return replace(node, hints=hints)
