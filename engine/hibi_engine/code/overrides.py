"""What takes a name away from the statement that binds it, or adds to its value, later in its scope."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ..languages.language import descend, field, named, source_of
from ..languages.marks import Effect, Key, Kind, Mark, Rebinding
from ..languages.owners import Items
from .bindings import (
    bound_by,
    builds_on_itself,
    holds_statements,
    is_function,
    is_past_a_section,
    is_wrapper,
    mentions,
    rebindings_in,
)
from .exits import is_left_after
from .parse import Source
from .places import Place
from .symbols import enclosing, lookup

_NOTES = {
    Effect.DECLARES: "defined again on line {line}",
    Effect.ASSIGNS: "bound again on line {line}",
    Effect.ADDS: "added to on line {line}",
    Effect.IMPORTS: "imported over on line {line}",
    Effect.DELETES: "deleted on line {line}",
}
_MOST_REBINDINGS = 32  # of one name; the nearest are kept
_LARGEST_CONSTANT = 200  # nodes
_LONGEST_SEARCH = 200_000  # bytes
_DEEPEST_PATH = 32


def overrides(source: Source, place: Place, path: Sequence[Node], only_its_own: bool) -> Iterator[Mark]:
    """For the place's own name, and for those of the entries and definitions around it.

    `path` leads from the root to one of the place's statements.
    """
    language = source.language
    if not language.surroundings.rebinders:
        return
    path, own_depth = [*path], len(path) - 1
    while is_wrapper(language, path[-1]):
        path.append(named(path[-1])[-1])
    inner: tuple[str, ...] = ()  # the names from the node down to the place
    is_own = True
    for depth in range(len(path) - 1, max(0, len(path) - _DEEPEST_PATH), -1):
        node = path[depth]
        is_own = is_own and depth >= own_depth
        if only_its_own and depth < own_depth:
            return
        can_bind = node.type in language.surroundings.rebinders or node.type in language.declarers
        bindings = bound_by(source, node) if can_bind else []
        if place.symbol and len(bindings) > 1 and place.aspect != "span":
            bindings = [one for one in bindings if one.path[-1] == place.symbol.declared.name] or bindings
        for binding in bindings:
            yield from _Search(source, place, path[: depth + 1], binding, inner, is_own).marks()
        if bindings:
            is_in_a_function = not is_own and is_function(source, node)
            inner, is_own = (() if is_in_a_function else bindings[0].path + inner), False


def of_a_parameter(source: Source, place: Place) -> Iterator[Mark]:
    """A body that gives the parameter another value has the last word on its default."""
    body = field(place.symbol.declared.holder, "body") if place.symbol else None
    name = source_of(place.pieces[0].nodes[0])
    found = rebindings_in(source, body).get(name, ()) if body else ()
    replacing = (one for one in found if one.path == (name,) and one.effect is Effect.ASSIGNS)
    for number, one in enumerate(one for one in replacing if not builds_on_itself(one)):
        yield Mark(Kind.OVERRIDE, (("parameter", str(number)),), one.node.byte_range, _NOTES[one.effect])


class _Search:
    """For one name, which the last node of `path` binds."""

    def __init__(
        self,
        source: Source,
        place: Place,
        path: Sequence[Node],
        binding: Rebinding,
        inner: tuple[str, ...],
        is_own: bool,
    ) -> None:
        self.source, self.place, self.binding, self.is_own = source, place, binding, is_own
        self.name = binding.path + inner
        self.node, language = path[-1], source.language
        top = len(path) - 2
        self.is_entry = path[top].type in language.lists and not holds_statements(language, path[top])
        while top and not self.is_entry and holds_statements(language, path[top - 1]):
            top -= 1
        self.path = path[top:] if self.is_entry or holds_statements(language, path[top]) else []

    def marks(self) -> Iterator[Mark]:
        later = [one for one in self._later() if self._affects(one) and self._follows(one)]
        if not later:
            return
        symbol = enclosing(self.source, *self.node.byte_range)
        defines = symbol is not None and (self.node in symbol.nodes or self.node == symbol.declared.holder)
        if self.is_entry or self.path[0] == self.source.root or defines:
            yield from self._of_a_definition(later)
        else:
            yield from self._of_a_local(later)

    def _later(self) -> list[Rebinding]:
        if not self.path or self._is_never_named_again():
            return []
        index, end = rebindings_in(self.source, self.path[0]), max(self.node.end_byte, self.place.end)
        found = index.get(self.name[0], [])
        first = bisect_left(found, end, key=lambda one: one.node.start_byte)
        others = (one for one in index.get("", ()) if one.runs_last or one.node.start_byte >= end)
        return [*found[first : first + _MOST_REBINDINGS], *(one for one in others if one.node != self.node)]

    def _is_never_named_again(self) -> bool:
        """Most names are not, which shows in a program's text without reading its statements."""
        source, (start, end) = self.source, self.path[0].byte_range
        row, name = source.language.surroundings, self.name[0].encode(errors="replace")
        if not row.returns or end - start > _LONGEST_SEARCH:
            return False
        if row.wildcard and source.data.find(row.wildcard, self.node.end_byte, end) >= 0:
            return False
        above = source.data.find(name, start, self.node.start_byte) if self.path[0] == source.root else -1
        return above < 0 and source.data.find(name, self.node.end_byte, end) < 0

    def _affects(self, other: Rebinding) -> bool:
        name, symbol = self.name, self.place.symbol
        if self.place.aspect == "exists" and other.effect is not Effect.DELETES:
            return False
        if other.path == name[: len(other.path)]:
            if other.path == name and self.is_own:
                return not (builds_on_itself(self.binding) and builds_on_itself(other))
            # Of what is around the span, `a.update(b)` and `f = cached(f)` leave the most as it was.
            if other.effect is Effect.ADDS:
                return len(name) > len(other.path) and mentions(other.node, name[-1])
            return not builds_on_itself(other)
        if not self.is_own or other.path[: len(name)] != name:
            return False
        if symbol and self.place.aspect != "span" and symbol.declared.kind in ("function", "class", "module"):
            member = lookup(self.source, ".".join((symbol.path, *other.path[len(name) :])))
            return any(self.place.start <= one.start < self.place.end for one in member)
        # An object that a call made is set up further. Only what its value spells out can be overridden.
        value = self.binding.value
        return not value or self._is_collection(value) or mentions(value, other.path[len(name)])

    def _is_collection(self, value: Node) -> bool:
        language = self.source.language
        return any(
            node.type in language.lists or isinstance(language.surroundings.owners.get(node.type), Items)
            for node in (value, *named(value)[-1:])
        )

    def _follows(self, other: Rebinding) -> bool:
        """Whether both can run: neither is in a branch that the other excludes."""
        if other.runs_last:
            return True
        source, row, start = self.source, self.source.language.surroundings, other.node.start_byte
        depth = max(at for at, node in enumerate(self.path[:-1]) if at == 0 or start < node.end_byte)
        common, below = self.path[depth], self.path[depth + 1 : -1]
        if any(
            is_left_after(source, node, self.node) for node in below if node.type in source.language.blocks
        ):
            return False
        if row.sections and is_past_a_section(source, common, self.node, start):
            return False
        branch = common.child_with_descendant(other.node)
        if not branch or branch.type in row.alternatives:
            return False
        blocks = source.language.blocks
        is_beside = not any(one.type in blocks for one in below) and branch != field(common, "alternative")
        return common.type in blocks or is_beside

    def _of_a_definition(self, later: Sequence[Rebinding]) -> Iterator[Mark]:
        """An edit of an assignment counts too. Of a second function, only that it is there."""
        seen: Counter[Effect] = Counter()
        for other in later:
            seen[other.effect] += 1
            is_valued = other.effect in (Effect.ASSIGNS, Effect.ADDS) and self.is_own
            what: Key = (other.node,) if is_valued else (other.effect.name, str(seen[other.effect]))
            member = other.path[len(self.name) :]
            if member and self.binding.value and not mentions(self.binding.value, member[0]):
                what = member  # the value says nothing of it
            yield self._mark(other, (("override", *what),))

    def _of_a_local(self, later: Sequence[Rebinding]) -> Iterator[Mark]:
        """A local is often used again for something else. Once it has been read, only a constant can lose.

        A rebinding is new if there are more than there were, and none of them said the same.
        """
        if self.binding.effect is Effect.DECLARES:
            block = next(node for node in self.path[-2::-1] if node.type not in self.source.language.wrappers)
            later = [one for one in later if one.node.start_byte < block.end_byte]
        later = [one for one in later if one.effect is not Effect.DECLARES or self._is_beside(one)]
        counted = later if self._is_constant() else [*self._before_any_use(later)]
        own = str(bound_by(self.source, self.node).index(self.binding))  # its name is free to change
        totals = [("rebindings", own, str(number + 1)) for number in range(len(later))]
        unread = [("unread", own, str(number + 1)) for number in range(len(counted))]
        for other in counted:
            yield self._mark(other, (("override", other.node), totals[-1], unread[-1]))
        yield Mark(Kind.KNOWN, (*totals, *unread))

    def _is_beside(self, other: Rebinding) -> bool:
        """A declaration in an inner block makes another variable."""
        return other.node.parent == self.node.parent

    def _is_constant(self) -> bool:
        value, literals = self.binding.value, self.source.language.literals
        if not value or value.descendant_count > _LARGEST_CONSTANT:
            return False

        def parts(node: Node) -> list[Node]:
            return [] if node.type in literals and not field(node, "operator") else named(node)

        return all(parts(node) or node.type in literals for node in descend(value, parts))

    def _before_any_use(self, later: Sequence[Rebinding]) -> Iterator[Rebinding]:
        source, done = self.source, self.node.end_byte
        for other in later:
            if builds_on_itself(other) or any(
                source.uses(self.binding.path[-1], done, other.node.start_byte)
            ):
                return
            yield other
            done = other.node.end_byte

    def _mark(self, other: Rebinding, keys: tuple[Key, ...]) -> Mark:
        is_member = len(other.path) > len(self.name) and other.effect is Effect.ASSIGNS
        note = "a part of it is set on line {line}" if is_member else _NOTES[other.effect]
        if not self.is_own and other.path:
            name = ".".join(other.path).rpartition("\n")[2].replace("{", "{{").replace("}", "}}")
            note = f"`{name}` is {note}"
        return Mark(Kind.OVERRIDE, keys, other.node.byte_range, note)
