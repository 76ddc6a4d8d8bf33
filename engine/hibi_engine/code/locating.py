"""Finding a code side in one version of a file."""

from msgspec.structs import replace

from .. import thresholds as limit
from ..model import Node, Side, Sighting, Span
from ..text import Text, digest
from . import plain
from .equivalence import hash_for, implied_by, matches
from .pinning import values_of
from .places import NAMED_ASPECTS, Place, contenders, form_of, kinds_in, part_of, scopes_of, spans_in, whole
from .recall import recall
from .renames import new_name
from .restoring import restore
from .search import fit, similarity, squeeze
from .sighting import altered, choose, intact, recorded
from .symbols import lookup
from .syntax import Source, parsed, version_of


def locate(side: Side, text: Text, elsewhere: bool = False) -> Sighting | None:
    if not side.node:
        side = restore(side, text)
    if not side.node:
        return None
    source = parsed(text) if side.node.language != "text" else None
    if not source:
        return plain.locate(side if side.node.language == "text" else _as_text(side), text, elsewhere)
    sighting = _locate(side, side.node, source)
    return sighting if not (sighting and elsewhere) or _is_proven(side, side.node, sighting) else None


def _as_text(side: Side) -> Side:
    """For a file that was renamed to one without a grammar."""
    prefix, exact, suffix = recorded(side).prefix, recorded(side).exact, recorded(side).suffix
    return plain.pin(Text(side.file, prefix + exact + suffix), (len(prefix), len(prefix) + len(exact)))


def _is_proven(side: Side, node: Node, sighting: Sighting) -> bool:
    if not node.symbol:
        return sighting.equivalent and len(squeeze(recorded(side).exact)) >= limit.MIN_TRAVELLING_CHARS
    similar = sighting.scores["text-quote"] >= limit.SAME_CODE_SIMILARITY
    return sighting.equivalent or (similar and not sighting.renamed)


def _locate(side: Side, node: Node, source: Source) -> Sighting | None:
    places = {source.span(place.start, place.end): place for place in contenders(source, node)}
    if len(places) == 1 and node.copies[1] == 1:
        ((span, place),) = places.items()
        identical = source.content[span[0] : span[1]] == recorded(side).exact
        if node.aspect == "exists" or (identical and implied_by(source, place) == node.implied):
            return intact(side, source.content, span)
    if node.symbol and not places and not lookup(source, node.symbol):
        return _renamed(side, node, source)
    if places and node.version != version_of(source.language.name):
        node = _upgraded(side, node, source, places)
    same = [span for span, place in places.items() if matches(source, place, node)]
    if node.aspect in NAMED_ASPECTS:
        return _among_namesakes(side, node, source, places, same)
    return _among_spans(side, node, source, places, same)


def _closest(side: Side, content: str, spans: list[Span]) -> Span:
    quote = recorded(side)
    return max(
        spans, key=lambda span: similarity(quote.exact, content[slice(*span)]) + fit(quote, content, span)
    )


def _upgraded(side: Side, node: Node, source: Source, places: dict[Span, Place]) -> Node:
    """The selector with hashes that today's grammar and normaliser can be compared to."""
    recalled = recall(side, source, places[_closest(side, source.content, [*places])])
    if not recalled:
        return node
    form = form_of(*recalled)
    return replace(node, semantic_hash=form.semantic_hash(form.hinted), hints=form.hinted)


def _changed(side: Side, node: Node, source: Source, place: Place, renamed: str = "") -> Sighting:
    same_values = values_of(form_of(source, place)) == side.values if side.values else None
    hashed = digest(hash_for(source, place, node), implied_by(source, place), renamed)
    return altered(side, source.content, source.span(place.start, place.end), hashed, same_values, renamed)


def _among_namesakes(
    side: Side, node: Node, source: Source, places: dict[Span, Place], same: list[Span]
) -> Sighting | None:
    if not places:  # the definition is there, and the parameter is not
        signature = part_of(source, lookup(source, node.symbol)[-1], "signature")
        assert signature
        return altered(
            side, source.content, source.span(signature.start, signature.end), digest("no parameter")
        )
    others = [span for span in places if span not in same]
    if same and node.copies[1] == 1:
        if node.namesakes == 1 and not source.language.overloads:
            later = [span for span in others if span > same[-1] and _replaces(source, places[span])]
            if later:
                return _changed(side, node, source, places[later[-1]])
        return intact(side, source.content, _closest(side, source.content, same) if same[1:] else same[0])
    if node.namesakes == 1 or node.parts > 1:
        return _changed(
            side, node, source, places[_closest(side, source.content, others) if others[1:] else others[0]]
        )
    chosen = choose(side, source.content, same, lambda: others)
    if chosen and chosen[0] in same:
        return intact(side, source.content, *chosen)
    if not chosen and (len(places) < node.namesakes or not others):
        return None
    return _changed(
        side, node, source, places[chosen[0] if chosen else _closest(side, source.content, others)]
    )


def _replaces(source: Source, later: Place) -> bool:
    """A setter adds to the definition before it. Anything else takes its name away."""
    assert later.symbol
    head = source.between(later.symbol.start, later.symbol.declared.label.start_byte)
    return not any(word in head for word in (".setter", ".deleter", "set "))


def _among_spans(
    side: Side, node: Node, source: Source, places: dict[Span, Place], same: list[Span]
) -> Sighting | None:
    def others() -> list[Span]:
        # An edit can change the kind of a statement, or the length of a run.
        if len(same) < node.copies[1] and node.aspect != "comment":
            for scope in scopes_of(source, node):
                shapes = [(kind, node.parts) for kind in kinds_in(source, scope)]
                shapes += [(node.node_type, parts) for parts in (node.parts - 1, node.parts + 1) if parts]
                for kind, parts in shapes:
                    for place in spans_in(
                        source, scope, node.aspect, kind, parts if node.aspect == "span" else 1
                    ):
                        places.setdefault(source.span(place.start, place.end), place)
        return sorted(places.keys() - same)

    chosen = choose(side, source.content, same, others)
    if not chosen:
        return None
    span, rivals = chosen
    return (
        intact(side, source.content, span, rivals)
        if span in same
        else _changed(side, node, source, places[span])
    )


def _renamed(side: Side, node: Node, source: Source) -> Sighting | None:
    symbol = new_name(source, node)
    if not symbol:
        return None
    places = contenders(source, replace(node, symbol=symbol.path)) or [whole(source, symbol)]
    spans = {source.span(place.start, place.end): place for place in places}
    return _changed(side, node, source, spans[_closest(side, source.content, [*spans])], symbol.path)
