"""Whether a span still stands where it stood: under the same owners and conditions, and not overridden.

A side records the hashes of its marks. The first entry names the rules and the grammar that made them, and
each other is the letter of a `Kind` followed by hashes, and for a condition by its sketch. The marks that
may be lost freely are all in one entry.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace
from tree_sitter import Node

from .. import model
from ..languages import language_of
from ..languages.marks import Key, Kind, Mark
from ..text import digest
from .marks import labels_in, marks_of, other_overloads, tests_in
from .parse import Source, memoised, version_of
from .places import NAMED_ASPECTS, Place
from .renames import old_names
from .rewording import form_of_node, read, sketch
from .symbols import Symbol, lookup

REVISION = 4  # raise it whenever any span gets other marks
_DIGITS = 6
_SHOWN_CHARS = 60
_GAINS = (Kind.OWNER, Kind.CONDITION, Kind.TEST, Kind.SWITCH, Kind.OVERRIDE, Kind.TRAIT)
_OWNERS = (Kind.OWNER, Kind.NAME, Kind.LABEL)
_CONDITIONS = (Kind.CONDITION, Kind.TEST)
_LOSSES = {
    Kind.OWNER: "no longer under the key or call that it belonged to",
    Kind.NAME: "no longer under the item or case that it belonged to",
    Kind.LABEL: "no longer under what it belonged to",
    Kind.CONDITION: "no longer under a condition that it had",
    Kind.TEST: "no longer under a condition that it had",
    Kind.TRAIT: "lost a directive, a constraint or an implied value",
}
Hashed = tuple[Mark, frozenset[str]]


@cache
def stamp(language: str | None) -> str:
    """`language` is None for a file without a grammar."""
    return "v" + digest(str(REVISION), version_of(language) if language else "")[:4]


def is_recorded(side: model.Side) -> bool:
    """Whether the side has marks that today's can be compared with."""
    return side.node is not None and side.node.hints.surroundings[:1] == (stamp(language_of(side.file)),)


def has_owner(node: model.Node) -> bool:
    return any(entry[:1] == kind.value for entry in node.hints.surroundings for kind in _OWNERS)


def usable(side: model.Side) -> model.Side:
    """The side without marks that were made by other rules."""
    if not side.node or not side.node.hints.surroundings or is_recorded(side):
        return side
    return replace(side, node=replace(side.node, hints=replace(side.node.hints, surroundings=())))


def stored(language: str | None, marks: Iterable[Hashed], source: Source | None = None) -> tuple[str, ...]:
    entries, others = set(), set[str]()
    for mark, hashes in marks:
        if mark.kind in _LOSSES and hashes:
            tail = f"/{sketch(source, mark.keys[0]).stored()}" if source and mark.kind is Kind.TEST else ""
            entries.add(mark.kind.value + "".join(sorted(hashes)) + tail)
        elif mark.kind is not Kind.ALIAS:
            others |= hashes
    rest = [Kind.KNOWN.value + "".join(sorted(others))] if others else []
    return stamp(language), *sorted(entries), *rest


class Comparison:
    """The marks that a span has gained, and the kinds of those that it has lost."""

    def __init__(self, recorded: Sequence[str], marks: Sequence[Hashed], is_definition: bool = False) -> None:
        before = [(entry[:1], _hashes_in(entry)) for entry in recorded[1:]]
        known = set[str]().union(*(hashes for _, hashes in before))
        present = set[str]().union(*(hashes for _, hashes in marks))
        self._marks = marks
        tests = (entry for entry in recorded[1:] if entry[:1] == Kind.TEST.value)
        self._lost_tests = [entry for entry in tests if not _hashes_in(entry) & present]
        self._new = [mark for mark, hashes in marks if hashes and not hashes & known]
        self.gained = [mark for mark in self._new if mark.kind in _GAINS]
        self.lost = [
            (kind, hashes)
            for letter, hashes in before
            for kind in _LOSSES
            if kind.value == letter and not hashes & present and not (is_definition and kind in _CONDITIONS)
        ]

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost)

    @property
    def hashes(self) -> list[str]:
        """Equal for two spans that differ from the record in the same way."""
        gained = (hashes for mark, hashes in self._marks if mark in self.gained)
        return sorted(set[str]().union(*gained, *(hashes for _, hashes in self.lost)))

    @property
    def has_moved(self) -> bool:
        """Whether it has another owner or condition, and so may be another span with the same text."""
        kinds = {mark.kind for mark in self.gained} | {kind for kind, _ in self.lost}
        return bool(kinds.intersection((*_OWNERS, *_CONDITIONS)))

    @property
    def has_another_owner(self) -> bool:
        return any(mark.kind in _OWNERS for mark in self.gained) or any(k in _OWNERS for k, _ in self.lost)

    def forgive_reworded_labels(self, labels: Callable[[], Collection[str]]) -> None:
        """A label that nothing in the scope has any more was reworded. One that is still there was left."""
        if any(kind is Kind.LABEL for kind, _ in self.lost):
            left = labels()
            self.lost = [one for one in self.lost if one[0] is not Kind.LABEL or not one[1].isdisjoint(left)]

    def forgive_reworded_tests(self, source: Source, tests: Callable[[], Collection[str]]) -> None:
        """If each new term of a condition is an old one reworded, and the scope has the old ones no more."""
        if not self._lost_tests or any(
            not _hashes_in(entry).isdisjoint(tests()) for entry in self._lost_tests
        ):
            return
        old = [one for entry in self._lost_tests if (one := read(entry.partition("/")[2]))]

        def is_reworded(mark: Mark) -> bool:
            return any(one.is_reworded_as(sketch(source, key)) for one in old for key in mark.keys)

        gained = [mark for mark in self.gained if mark.kind is Kind.TEST]
        # With none, the condition may have become an early return.
        exits = (
            mark for mark in self._new if mark.kind is Kind.KNOWN and mark.keys[0][0] in ("True", "False")
        )
        if len(gained) <= len(old) and (
            all(map(is_reworded, gained)) if gained else any(map(is_reworded, exits))
        ):
            self.gained = [mark for mark in self.gained if mark.kind is not Kind.TEST]
            self.lost = [one for one in self.lost if one[0] is not Kind.TEST]

    def notes(self, data: bytes) -> list[str]:
        """In plain words. `data` is the file."""
        told = self.gained
        if not told and any(kind in _OWNERS for kind, _ in self.lost):
            told = [mark for mark in self._new if mark.kind in _OWNERS][:1]
        notes = [_note(mark, data) for mark in told] or [_LOSSES[kind] for kind, _ in self.lost]
        return [*dict.fromkeys(notes)]


def _hashes_in(entry: str) -> frozenset[str]:
    entry = entry.partition("/")[0]
    return frozenset(entry[start : start + _DIGITS] for start in range(1, len(entry), _DIGITS))


def _note(mark: Mark, data: bytes) -> str:
    start, end = mark.at
    code = " ".join(data[start : min(end, start + 8 * _SHOWN_CHARS)].decode(errors="replace").split())
    code = code.rstrip(":{ ") if len(code) <= _SHOWN_CHARS else code[: _SHOWN_CHARS - 3] + "..."
    return mark.note.format(code=code, line=data.count(b"\n", 0, start) + 1)


def hash_of_words(key: Iterable[str]) -> str:
    return digest(*key)[:_DIGITS]


def _hash(source: Source, key: Key, aliases: Mapping[str, str] | None) -> str:
    words = (
        one if isinstance(one, str) else form_of_node(source, one).semantic_hash((), aliases) for one in key
    )
    return hash_of_words(words)


@memoised
def _hashes(source: Source, keys: tuple[Key, ...]) -> frozenset[str]:
    return frozenset(_hash(source, key, None) for key in keys)


def hashed(source: Source, marks: Iterable[Mark], aliases: Mapping[str, str] | None = None) -> list[Hashed]:
    """`aliases` gives renamed locals their old names."""
    if aliases:
        return [(mark, frozenset(_hash(source, key, aliases) for key in mark.keys)) for mark in marks]
    return [(mark, _hashes(source, mark.keys)) for mark in marks]


def record(source: Source, place: Place, extra: Sequence[Mark] = ()) -> tuple[str, ...]:
    """For `NodeHints.surroundings`."""
    marks = (mark for mark in (*marks_of(source, place), *extra) if mark.kind is not Kind.ALIAS)
    return stored(source.language.name, hashed(source, marks), source)


def names_used(source: Source, place: Place) -> list[str]:
    """The variables in the place's conditions and owners, which may be renamed."""
    keys = (key for mark in marks_of(source, place) if mark.kind in _LOSSES for key in mark.keys)
    forms = (form_of_node(source, part) for key in keys for part in key if isinstance(part, Node))
    return [form.tokens[index] for form in forms for index in form.references]


def compare(
    source: Source, place: Place, node: model.Node, extra: Sequence[Mark] = (), strict: bool = False
) -> Comparison:
    """Nothing differs for a side that recorded no marks. `strict` forgives no rewording."""
    recorded, is_definition = node.hints.surroundings, node.aspect in NAMED_ASPECTS
    if not recorded:
        return Comparison((), ())
    marks = [*marks_of(source, place), *extra]
    if not marks and len(recorded) == 1:
        return Comparison((), ())
    # Most spans are as they were, which shows without the marks that only stand for others.
    telling = (mark for mark in marks if mark.kind not in (Kind.KNOWN, Kind.ALIAS))
    found = Comparison(recorded, hashed(source, telling), is_definition)
    if not found:
        return found
    aliases = old_names(source, place.symbol, node.hints.variables)
    found = Comparison(recorded, hashed(source, marks, aliases), is_definition)
    if source.root.has_error:
        _forgive_misreading(source, place, found)
    if not strict:
        is_local = place.symbol and place.symbol.declared.kind == "function" and not is_definition
        scope = place.symbol.nodes[-1] if place.symbol and is_local else source.root
        found.forgive_reworded_labels(lambda: _labels(source, scope, place.symbol if is_local else None))
        found.forgive_reworded_tests(source, lambda: _tests(source, node.symbol if is_local else ""))
    return found


@memoised
def _tests(source: Source, function: str) -> frozenset[str]:
    """In every function of that name, or else in the whole file."""
    scopes = [symbol.nodes[-1] for symbol in lookup(source, function)] or [source.root]
    return _hashes(source, tuple(key for scope in scopes for key in tests_in(source, scope)))


@memoised
def _labels(source: Source, scope: Node, function: Symbol | None) -> set[str]:
    marks = [*labels_in(source, scope), *(other_overloads(source, function) if function else ())]
    return set[str]().union(*(hashes for _, hashes in hashed(source, marks)))


def _forgive_misreading(source: Source, place: Place, found: Comparison) -> None:
    """A syntax error can take a span out of what it is in, and an unclosed bracket can put it into more."""
    path = source.path_to(place.start, place.end)
    if any(node.is_error for node in path):
        found.lost = []
    if any(node.has_error and node.child_count and node.children[-1].is_missing for node in path):
        found.gained, found.lost = [], []
