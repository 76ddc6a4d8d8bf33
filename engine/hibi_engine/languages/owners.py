"""What a span can belong to besides a definition: a key, an item of a list, a call."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from .language import field, kinds, named, source_of
from .marks import Key, Kind, Mark, Marker, Step

NAMING_KEYS = ("name", "id", "key")
_TITLE_WORDS = 3  # a name of so many words gets reworded
_LONGEST_NAME = 200
_DEEPEST_WRAPPING = 6
_LONGEST_CHAIN = 16
_TRUTHS = kinds("true false yes no on off null none nil")


class Entry(NamedTuple):
    key: str
    value: str
    node: Node


def plain(node: Node) -> str:
    """A short name or scalar, without its quotes; empty for anything else."""
    if node.end_byte - node.start_byte > _LONGEST_NAME:
        return ""
    written = source_of(node).strip()
    if len(written) > 1 and written[0] == written[-1] and written[0] in "'\"`":
        return " ".join(written[1:-1].replace("\\", "").split())
    return "" if re.search(r"""[\n\[{("']""", written) else " ".join(written.split())


def spelled(node: Node) -> str | Node:
    """For a key that may be written with quotes or without."""
    name = plain(node)
    is_word = name.isidentifier() or source_of(node)[:1] in "'\"" or node.child_count == 0
    return name if name and is_word and not name[0].isdigit() else node


def key(step: Step) -> Iterator[Mark]:
    """For a pair whose first child is its key."""
    label = named(step.node)[0]
    if step.child != label and not step.is_in_path:
        kind = Kind.NAME if step.is_in_block else Kind.OWNER  # a function may be wrapped in an object
        yield Mark(kind, (("key", spelled(label)),), label.byte_range)


def variable(step: Step) -> Iterator[Mark]:
    """For an assignment to a local, whose name is free to change."""
    label = field(step.node, "left", "name", "pattern")
    if label and step.child != label and not step.is_in_block and not step.is_in_path:
        yield Mark(Kind.LABEL, (("variable", label),), label.byte_range, "now in the value of `{code}`")


def entries_of(record: Node, pairs: frozenset[str]) -> list[Entry]:
    """The keys with scalar values of a mapping, an object, a struct or a call."""
    for _ in range(_DEEPEST_WRAPPING):
        children = named(record)
        found = [(child, named(child)) for child in children if child.type in pairs]
        if found or not children:
            return [Entry(plain(parts[0]), plain(parts[-1]), pair) for pair, parts in found if parts[1:]]
        record = children[-1]
    return []


def known_by(entries: Sequence[Entry], step: Step, naming: Sequence[str] = NAMING_KEYS) -> Iterator[Mark]:
    """An item is known by its name or, failing that, by its first entry."""
    outside = [
        entry
        for entry in entries
        if entry.value and (entry.node.end_byte <= step.start or step.end <= entry.node.start_byte)
    ]
    names = [entry for wanted in naming for entry in outside if entry.key.lower() == wanted]
    first = [one for one in outside[:1] if one is entries[0] and one.value.lower() not in _TRUTHS]
    for entry in (names or first)[:1]:
        is_name = bool(names) and len(entry.value.split()) < _TITLE_WORDS
        yield Mark(Kind.NAME if is_name else Kind.LABEL, (_item_key(entry),), entry.node.byte_range)
    yield Mark(Kind.ALIAS, tuple(map(_item_key, outside)))


def guessed(entries: Sequence[Entry], step: Step, naming: Sequence[str] = NAMING_KEYS) -> Iterator[Mark]:
    """For what may well be the only one of its kind, so that a new name does not make it another."""
    for mark in known_by(entries, step, naming):
        yield mark._replace(kind=Kind.LABEL) if mark.kind is Kind.NAME else mark


def _item_key(entry: Entry) -> Key:
    return "item", entry.key, entry.value


class Items:
    """The marker for a list whose items may be records. `pairs` are the types of their entries."""

    def __init__(self, pairs: str) -> None:
        self._pairs = kinds(pairs)

    def __call__(self, step: Step) -> Iterator[Mark]:
        is_inside = step.child.start_byte < step.start or step.end < step.child.end_byte
        if is_inside and step.child.type not in self._pairs:
            yield from known_by(entries_of(step.child, self._pairs), step)


class Call(NamedTuple):
    callee: Node  # ends with the name that is called
    arguments: Sequence[Node]
    receiver: Node | None  # the `a` of `a.b()`


def usual_call(node: Node) -> Call | None:
    callee, arguments = field(node, "function", "method", "name", "constructor"), field(node, "arguments")
    if not callee or not arguments:
        return None
    receiver = field(node, "object", "receiver") or field(callee, "object", "operand", "value", "expression")
    return Call(callee, named(arguments), receiver)


def call(strings: str, read: Callable[[Node], Call | None] = usual_call, pairs: str = "") -> Marker:
    """For a call, which is known by its first string: `app.get("/users", ...)`, `flag("-v", ...)`."""
    string_types, pair_types = kinds(strings), kinds(pairs)

    def strings_of(one: Call, before: int) -> list[Node]:
        found = []
        for argument in one.arguments:
            if argument.type not in string_types and len(inner := named(argument)) == 1:
                argument = inner[0]
            if argument.type in string_types and argument.end_byte <= before:
                found.append(argument)
        return found

    def marks(step: Step) -> Iterator[Mark]:
        own = read(step.node)
        if not own or step.child.start_byte < own.callee.end_byte:
            return
        last = own.callee
        while parts := named(last):
            last = parts[-1]
        name, link = source_of(last), own
        found = strings_of(own, step.start)
        for _ in range(_LONGEST_CHAIN):  # `route("/users").get(...)`
            earlier = read(link.receiver) if link.receiver and not found else None
            if not earlier:
                break
            link, found = earlier, strings_of(earlier, step.start)
        yield Mark(Kind.ALIAS, (("call", name), *(("call", name, one) for one in found)))
        if found:
            is_name = len(source_of(found[0]).split()) < _TITLE_WORDS or source_of(found[0])[1:2] == "-"
            # Where `-v` is put before `--verbose`, the call is the same.
            keys = tuple(("call", name, one) for one in found if one == found[0] or _is_flag(one))
            shown = link.callee.start_byte, found[0].end_byte
            yield Mark(Kind.OWNER if is_name else Kind.LABEL, keys, shown, "now under `{code}, ...)`")
        elif not step.is_in_block:
            yield Mark(Kind.LABEL, (("call", name),), own.callee.byte_range, "now passed to `{code}`")
        if not found and pair_types:
            entries = entries_of(step.node, pair_types)
            yield from known_by([one for one in entries if one.key.lower() in NAMING_KEYS], step)

    return marks


def _is_flag(string: Node) -> bool:
    return source_of(string)[1:2] == "-"
