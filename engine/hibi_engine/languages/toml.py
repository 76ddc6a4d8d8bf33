"""TOML."""

from collections.abc import Iterator

from tree_sitter import Node

from . import owners, rebindings
from .language import Declared, Item, Language, descend, each, kinds, named, source_of
from .literals import number, spell_raw, spell_string, unquoted
from .marks import Mark, Step, Surroundings

_MOST_SUBTABLES = 32
_KEYS = kinds("bare_key quoted_key dotted_key")


def _entry(node: Node) -> Iterator[Declared]:
    label, *rest = named(node) or [node]
    if label.type in _KEYS:
        name = ".".join(unquoted(key) for key in descend(label, named) if key.type in _KEYS - {"dotted_key"})
        if node.type != "pair":
            yield Declared(name, "key", label, node, None, node)
        elif rest:
            yield Declared(
                name, "key", label, node, rest[0], rest[0] if rest[0].type == "inline_table" else None
            )


def _string(node: Node) -> list[Item]:
    written = source_of(node)
    content = written[3:-3].removeprefix("\n") if written[:3] in ("'''", '"""') else written[1:-1]
    return [('"' + (spell_raw(content) if written[0] == "'" else spell_string(content)), node)]


def _table(step: Step) -> Iterator[Mark]:
    """`[[a]]` is an item of a list, and `[a.b]` belongs to the nearest `[[a]]` above it."""
    item: Node | None = step.node
    if step.node.type == "table":
        name = source_of(named(step.node)[0])
        for _ in range(_MOST_SUBTABLES):
            item = item and item.prev_named_sibling
            if not item or item.type == "table_array_element":
                break
        if not item or item.type != "table_array_element":
            return
        if not name.startswith(f"{source_of(named(item)[0])}."):
            return
    assert item
    yield from owners.known_by(owners.entries_of(item, kinds("pair")), step)


TOML = Language(
    "toml",
    declarers=each("pair table table_array_element", _entry),
    transparent=kinds(""),
    blocks=kinds("document"),
    lists=kinds("table table_array_element inline_table array"),
    literals=kinds("string integer float boolean local_date local_time local_date_time offset_date_time"),
    rules={
        **each("integer float", number),
        "string": _string,
        "quoted_key": lambda node: [(unquoted(node), node)],
    },
    surroundings=Surroundings(
        owners={
            **each("table table_array_element", _table),
            "pair": owners.key,
            "array": owners.Items("pair"),
        },
        rebinders={"pair": rebindings.pair},
    ),
)
