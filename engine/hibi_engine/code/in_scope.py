"""Which of the places under a side's symbol is the side, and whether it still says the same."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..model import Located, Node, Side, Span
from ..text import digest
from .duplicates import altered, choose, closest, displaced, edit_in_place, intact, recorded
from .equivalence import hash_for, implied_by, matches
from .marks import LONG_RUN
from .parse import Source, version_of
from .pinning import values_of
from .places import NAMED_ASPECTS, Place, form_of, part_of, structure_of
from .reparse import recall
from .spans import contenders, count_siblings, reshaped
from .surroundings import Comparison, compare, has_owner
from .symbols import lookup
from .syntax_errors import reads_the_same
from .text_search import fit


class Search:
    def __init__(self, side: Side, node: Node, source: Source) -> None:
        self.side, self.node, self.source = side, node, source
        self.quote, self.content = recorded(side), source.content
        self.places: dict[Span, Place] = {}
        self.add(contenders(source, node, self.quote))

    def has_scope(self) -> bool:
        return bool(self.places or not self.node.symbol or lookup(self.source, self.node.symbol))

    def in_scope(self) -> Located | None:
        verbatim = self._verbatim()
        if verbatim and not self.differences(verbatim):
            return intact(self.side, self.content, verbatim)
        is_named = self.node.aspect in NAMED_ASPECTS
        if self.node.version != version_of(self.source.language.name):
            self.add(() if is_named else reshaped(self.source, self.node, self.quote))
            if self.places:
                self._upgrade(self.places[closest(self.quote, self.content, self.places)])
        if self.node.hints.duplicates[1] > 1 and self.node.hints.peers == 1 and self.node.hints.surroundings:
            # Its surroundings told it from all its duplicates, and may still.
            placed = [span for span in self._equivalents() if not self.differences(span, strict=True)]
            if len(placed) == 1:
                return intact(self.side, self.content, placed[0])
        located = self._among_namesakes() if is_named else self._among_spans()
        return self._in_its_surroundings(located) if located and located.equivalent else located

    def differences(self, span: Span, strict: bool = False) -> Comparison:
        """Between the surroundings of one of the places and those that were recorded."""
        return compare(self.source, self.places[span], self.node, strict=strict)

    def _in_its_surroundings(self, located: Located) -> Located:
        """`located` is equivalent. It holds if it, or a duplicate of it, stands where the side stood."""
        differences = self.differences(located.span)
        if not differences and not located.rivals:
            return located
        same = self._equivalents()
        placed = [span for span in same if not self.differences(span, strict=True)]
        if len(placed) == self.node.hints.peers or (differences and len(placed) > self.node.hints.peers):
            return intact(self.side, self.content, closest(self.quote, self.content, placed))
        if not differences:
            return located
        if differences.has_moved:  # it may have been edited where it stood
            others = [one for one in self.places if one not in same and not self.differences(one).has_moved]
            is_named = self.node.aspect in NAMED_ASPECTS
            if (
                edited := others[-1]
                if others and is_named
                else edit_in_place(self.quote, self.content, others)
            ):
                return self.changed([edited])
        return displaced(self.side, self.content, located.span, differences.hashes)

    def is_at(self, place: Place) -> bool:
        """Whether a place outside the side's scope says what was recorded."""
        if self.node.version != version_of(self.source.language.name):
            self._upgrade(place)
        return matches(self.source, place, self.node)

    def add(self, places: Iterable[Place]) -> None:
        for place in places:
            self.places.setdefault(self.source.span(place.start, place.end), place)

    def _verbatim(self) -> Span | None:
        """The usual case, which needs no normal form: the same text in the same definition."""
        node, exact = self.node, self.quote.exact
        if node.aspect == "exists":
            return next(iter(self.places), None)
        if node.hints.duplicates[1] > 1 or (node.aspect in NAMED_ASPECTS and len(self.places) > 1):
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

    def _upgrade(self, place: Place) -> None:
        """Hash the recorded text again, as today's grammar and normaliser read it."""
        if recalled := recall(self.side, self.source, place):
            form = form_of(*recalled)
            self.node = replace(
                self.node,
                semantic_hash=form.semantic_hash(form.hinted),
                structural_hash=structure_of(*recalled),
                typed=form.hinted,
            )

    def _equivalents(self) -> list[Span]:
        return sorted(span for span, place in self.places.items() if matches(self.source, place, self.node))

    def changed(self, spans: Iterable[Span], renamed: str = "") -> Located:
        """The closest of the spans."""
        side, source = self.side, self.source
        span = closest(self.quote, self.content, spans)
        place = self.places[span]
        if not renamed and reads_the_same(side, source, place):
            return intact(side, self.content, span)
        same_values = values_of(form_of(source, place)) == side.values if side.values else None
        hashed = digest(hash_for(source, place, self.node), implied_by(source, place), renamed)
        return altered(side, self.content, span, hashed, same_values, renamed)

    def _among_namesakes(self) -> Located | None:
        side, node, source = self.side, self.node, self.source
        if not self.places:  # the definition is there, and the parameter is not
            signature = part_of(source, lookup(source, node.symbol)[-1], "signature")
            assert signature
            return altered(
                side, self.content, source.span(signature.start, signature.end), digest("no parameter")
            )
        same = self._equivalents()
        others = [span for span in self.places if span not in same]
        if same and node.hints.duplicates[1] == 1:
            if node.namesakes == 1 and (
                later := [span for span in others if self._overrides(span, same[-1])]
            ):
                return self.changed(later[-1:])
            return intact(side, self.content, closest(self.quote, self.content, same))
        if node.namesakes == 1 or node.parts > 1:
            return self.changed(others)
        if chosen := choose(side, self.content, same, lambda: others):
            return intact(side, self.content, *chosen) if chosen[0] in same else self.changed([chosen[0]])
        return self.changed(others) if others and len(self.places) >= node.namesakes else None

    def _overrides(self, span: Span, earlier: Span) -> bool:
        """A later definition takes the name away, unless it builds on the first, as `@size.setter` does."""
        symbol = self.places[span].symbol
        assert symbol
        language, holder = self.source.language, symbol.declared.holder
        rebind = language.surroundings.rebinders.get(holder.type)
        builds_on_it = rebind is not None and not any(rebind(holder))
        if span < earlier or language.overloads or builds_on_it:
            return False
        return not self.differences(span, strict=True).has_another_owner

    def _possible_edits(self, same: list[Span]) -> list[Span]:
        """While every copy is there, a span that fits no better than it always did is no edit of one."""
        others, node = sorted(self.places.keys() - same), self.node
        if has_owner(node) and node.parts < LONG_RUN:
            others = [span for span in others if not self.differences(span).has_another_owner] or others
        if not node.hints.lookalike_spans or len(same) < node.hints.duplicates[1]:
            return others
        fits = dict(node.hints.lookalike_spans)
        return [
            span
            for span in others
            if round(100 * fit(self.quote, self.content, span))
            > fits.get(hash_for(self.source, self.places[span], node), -1)
        ]

    def _among_spans(self) -> Located | None:
        same = self._equivalents()
        if len(same) < self.node.hints.duplicates[1]:
            self.add(reshaped(self.source, self.node, self.quote))
            same = self._equivalents()
        has_grown = count_siblings(self.source, self.node) > self.node.hints.siblings
        chosen = choose(self.side, self.content, same, lambda: self._possible_edits(same), has_grown)
        if not chosen:
            return None
        return intact(self.side, self.content, *chosen) if chosen[0] in same else self.changed([chosen[0]])
