"""Finding a code side in one version of a file."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from .. import thresholds as limit
from ..model import Node, Side, Sighting, Span
from ..text import Text, digest
from . import plain
from .equivalence import hash_for, implied_by, matches
from .pinning import values_of
from .places import NAMED_ASPECTS, Place, form_of, part_of, structure_of, whole
from .recall import recall
from .renames import new_name
from .salvage import reads_the_same, salvage
from .search import fit, loose_occurrences, squeeze
from .sighting import altered, choose, closest, intact, recorded
from .snapping import snap
from .spans import contenders, reshaped
from .symbols import lookup, members
from .syntax import Source, parsed, version_of


def locate(side: Side, text: Text, elsewhere: bool = False) -> Sighting | None:
    if not side.node:
        from .restoring import restore

        side = restore(side, text)
    node = side.node
    if not node:
        return None
    if node.language == "text":
        return plain.locate(side, text, elsewhere)
    source = parsed(text)
    if not source:
        return plain.locate(_as_text(side), text, elsewhere)
    search = _Search(side, node, source)
    if elsewhere:
        return search.as_newcomer()
    sighting = search.in_scope() if search.has_scope() else search.in_local_function() or search.renamed()
    if sighting and sighting.equivalent:
        return sighting
    if source.root.has_error and (salvaged := salvage(side, node, source, sighting)):
        return salvaged
    is_same_code = sighting and (
        sighting.renamed or sighting.scores["text-quote"] >= limit.SAME_CODE_SIMILARITY
    )
    return sighting if is_same_code else search.displaced(sighting) or sighting


def _as_text(side: Side) -> Side:
    """For a file that was renamed to one without a grammar."""
    prefix, exact, suffix = recorded(side).prefix, recorded(side).exact, recorded(side).suffix
    return plain.pin(Text(side.file, prefix + exact + suffix), (len(prefix), len(prefix) + len(exact)))


class _Search:
    def __init__(self, side: Side, node: Node, source: Source) -> None:
        self.side, self.node, self.source = side, node, source
        self.quote, self.content = recorded(side), source.content
        self.places: dict[Span, Place] = {}
        self._add(contenders(source, node))

    def has_scope(self) -> bool:
        return bool(self.places or not self.node.symbol or lookup(self.source, self.node.symbol))

    def in_scope(self) -> Sighting | None:
        if span := self._verbatim():
            return intact(self.side, self.content, span)
        is_named = self.node.aspect in NAMED_ASPECTS
        if self.node.version != version_of(self.source.language.name):
            self._add(() if is_named else reshaped(self.source, self.node))
            self._upgrade()
        return self._among_namesakes() if is_named else self._among_spans()

    def as_newcomer(self) -> Sighting | None:
        """In another file, a name alone or a few characters are a coincidence."""
        sighting = self.in_scope() if self.has_scope() else None
        if not sighting or (not self.node.symbol and not self._is_distinctive()):
            return None
        similar = sighting.scores["text-quote"] >= limit.SAME_CODE_SIMILARITY
        return sighting if sighting.equivalent or (similar and self.node.symbol) else None

    def in_local_function(self) -> Sighting | None:
        """A function inside another is a local variable, so a span in it outlives its name."""
        if self.node.aspect in NAMED_ASPECTS or self.node.repeated:
            return None
        outer = lookup(self.source, self.node.symbol.rpartition(".")[0])
        inner = [one for s in outer if s.declared.kind == "function" for one in members(self.source, s)]
        paths = {one.path for one in inner}.difference(self.node.lookalikes)
        for path in sorted(paths):
            search = _Search(self.side, replace(self.node, symbol=path), self.source)
            if (sighting := search.in_scope()) and sighting.equivalent:
                return sighting
        return None

    def renamed(self) -> Sighting | None:
        symbol = new_name(self.source, self.node)
        if not symbol:
            return None
        self._add(
            contenders(self.source, replace(self.node, symbol=symbol.path)) or [whole(self.source, symbol)]
        )
        return self._changed(self.places, symbol.path)

    def displaced(self, seen: Sighting | None) -> Sighting | None:
        """A span that had no twin, and now stands in another definition. `seen` is in its old one."""
        if self.node.aspect in NAMED_ASPECTS or self.node.repeated or not self._is_distinctive():
            return None
        spans = loose_occurrences(self.content, self.quote.exact)
        place = snap(self.source, *self.source.byte_range(spans[0])) if len(spans) == 1 else None
        if not place or not matches(self.source, place, self.node):
            return None
        span = self.source.span(place.start, place.end)
        self.places[span] = place
        if not self.has_scope() and place.symbol:
            return self._changed([span], place.symbol.path)
        placed = fit(self.quote, self.content, span)
        kept_neighbours = placed >= limit.SAME_PLACE_FIT and not (
            seen and fit(self.quote, self.content, seen.span) >= placed
        )
        return intact(self.side, self.content, span) if kept_neighbours or self._is_reached(place) else None

    def _is_reached(self, place: Place) -> bool:
        """Whether the span's old definition names its new one, as it does after a helper is lifted out."""
        if not place.symbol:
            return True
        name = re.compile(rb"\b%s\b" % re.escape(place.symbol.declared.label.text or b""))
        scopes = lookup(self.source, self.node.symbol) if self.node.symbol else []
        return any(name.search(self.source.data, scope.start, scope.end) for scope in scopes)

    def _add(self, places: Iterable[Place]) -> None:
        for place in places:
            self.places.setdefault(self.source.span(place.start, place.end), place)

    def _is_distinctive(self) -> bool:
        return len(squeeze(self.quote.exact)) >= limit.MIN_TRAVELLING_CHARS

    def _verbatim(self) -> Span | None:
        """The usual case, which needs no normal form: the same text in the same definition."""
        node, exact = self.node, self.quote.exact
        if node.aspect == "exists":
            return next(iter(self.places), None)
        if node.copies[1] > 1 or (node.aspect in NAMED_ASPECTS and len(self.places) > 1):
            return None
        for (start, end), place in self.places.items():
            if (
                end - start == len(exact)
                and self.content.startswith(exact, start)
                and place.kind == node.node_type
                and not place.pieces[0].share
                and implied_by(self.source, place) == node.implied
                and (len(self.places) == 1 or fit(self.quote, self.content, (start, end)) == 1)
            ):
                return start, end
        return None

    def _upgrade(self) -> None:
        """Hash the recorded text again, as today's grammar and normaliser read it."""
        place = self.places and self.places[closest(self.quote, self.content, self.places)]
        if place and (recalled := recall(self.side, self.source, place)):
            form = form_of(*recalled)
            self.node = replace(
                self.node,
                semantic_hash=form.semantic_hash(form.hinted),
                structural_hash=structure_of(*recalled),
                hints=form.hinted,
            )

    def _equivalents(self) -> list[Span]:
        return sorted(span for span, place in self.places.items() if matches(self.source, place, self.node))

    def _changed(self, spans: Iterable[Span], renamed: str = "") -> Sighting:
        """The closest of the spans."""
        side, source = self.side, self.source
        span = closest(self.quote, self.content, spans)
        place = self.places[span]
        if not renamed and reads_the_same(side, source, place):
            return intact(side, self.content, span)
        same_values = values_of(form_of(source, place)) == side.values if side.values else None
        hashed = digest(hash_for(source, place, self.node), implied_by(source, place), renamed)
        return altered(side, self.content, span, hashed, same_values, renamed)

    def _among_namesakes(self) -> Sighting | None:
        side, node, source = self.side, self.node, self.source
        if not self.places:  # the definition is there, and the parameter is not
            signature = part_of(source, lookup(source, node.symbol)[-1], "signature")
            assert signature
            return altered(
                side, self.content, source.span(signature.start, signature.end), digest("no parameter")
            )
        same = self._equivalents()
        others = [span for span in self.places if span not in same]
        if same and node.copies[1] == 1:
            if node.namesakes == 1 and (
                later := [span for span in others if self._overrides(span, same[-1])]
            ):
                return self._changed(later[-1:])
            return intact(side, self.content, closest(self.quote, self.content, same))
        if node.namesakes == 1 or node.parts > 1:
            return self._changed(others)
        if chosen := choose(side, self.content, same, lambda: others):
            return intact(side, self.content, *chosen) if chosen[0] in same else self._changed([chosen[0]])
        return self._changed(others) if others and len(self.places) >= node.namesakes else None

    def _overrides(self, span: Span, earlier: Span) -> bool:
        """A later definition takes the name away, unless it builds on the first, as `@size.setter` does."""
        symbol = self.places[span].symbol
        assert symbol
        head = self.source.between(symbol.start, symbol.declared.label.start_byte)
        return (
            span > earlier and not self.source.language.overloads and f"@{symbol.declared.name}." not in head
        )

    def _among_spans(self) -> Sighting | None:
        same = self._equivalents()
        if len(same) < self.node.copies[1]:
            self._add(reshaped(self.source, self.node))
            same = self._equivalents()
        chosen = choose(self.side, self.content, same, lambda: sorted(self.places.keys() - same))
        if not chosen:
            return None
        return intact(self.side, self.content, *chosen) if chosen[0] in same else self._changed([chosen[0]])
