"""SQL. A definition is what a `CREATE` makes, or a column of a table."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Item, Language, after, child_of, each, field, kinds, named, source_of
from .marks import Effect, File, Kind, Mark, Rebinding, Region, Step, Surroundings
from .rules import verbatim, with_gaps

_OBJECTS = kinds("table view materialized_view index function type sequence trigger schema")
_CREATES = " ".join(f"create_{kind}" for kind in _OBJECTS)
_DROPS = " ".join(f"drop_{kind}" for kind in _OBJECTS)
_ALTERS = " ".join(f"alter_{kind}" for kind in _OBJECTS)
# How migration tools part the change from its undoing.
_DIRECTION = rb"(?im)^--[ \t]*(?:\+goose|\+migrate|migrate:)[ \t]*(up|down)\b"


def _name(label: Node) -> str:
    return source_of(field(label, "name") or label).strip('"`[]')


def _label(node: Node) -> Node | None:
    return child_of(node, {"object_reference", "identifier"})


def _created(node: Node) -> Iterator[Declared]:
    if label := _label(node):
        yield Declared(_name(label), "key", label, node, None, child_of(node, {"column_definitions"}))


def _column(node: Node) -> Iterator[Declared]:
    if label := field(node, "name"):
        yield Declared(_name(label), "key", label, node, after(node, "keyword_default"))


def _replaced(node: Node) -> Iterator[Rebinding]:
    if (label := _label(node)) and (node.type.startswith("drop") or child_of(node, {"keyword_replace"})):
        effect = Effect.DELETES if node.type.startswith("drop") else Effect.DECLARES
        yield Rebinding((_name(label),), effect, node)


def _altered(node: Node) -> Iterator[Rebinding]:
    label = _label(node)
    if not label:
        return
    for action in named(node)[named(node).index(label) + 1 :]:
        column = field(child_of(action, {"column_definition"}) or action, "name", "old_name")
        if action.type == "rename_object":
            yield Rebinding((_name(label),), Effect.DELETES, node)
        elif column:
            yield Rebinding((_name(label), _name(column)), Effect.ASSIGNS, node)
        else:
            yield Rebinding((_name(label),), Effect.ADDS, node)


def _table(step: Step) -> Iterator[Mark]:
    """What is said in an `ALTER` or an `INSERT` belongs to its table."""
    if (label := _label(step.node)) and label.end_byte <= step.start:
        yield Mark(Kind.OWNER, (("table", _name(label)),), (step.node.start_byte, label.end_byte))


def _directions(file: File) -> Iterator[Region]:
    lines = [*re.finditer(_DIRECTION, file.data)]
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line[1].lower() == b"down":
            end = following.start() if following else len(file.data)
            yield Region(line.end(), end, Mark(Kind.CONDITION, (("down",),), line.span()))


def _hints(file: File) -> Iterator[tuple[int, Mark]]:
    """`/*+ INDEX(t) */` and `/*!40101 ... */` are read by the server."""
    for comment in re.finditer(rb"/\*[+!][^*]*\*/", file.data):
        key = tuple(comment[0].decode(errors="replace").split())
        yield comment.start(), Mark(Kind.TRAIT, (key,), comment.span(), "now has `{code}`")


def _in_lower_case(node: Node) -> list[Item]:
    """Keywords are the same in any case."""
    return [
        (item.type, item) if isinstance(item, Node) and item.type.startswith("keyword_") else item
        for item in with_gaps(node)
    ]


SQL = Language(
    "sql",
    declarers={**each(_CREATES, _created), "column_definition": _column},
    transparent=kinds("transaction"),
    wrappers=kinds("statement"),
    blocks=kinds("program transaction"),
    lists=kinds("column_definitions enum_elements"),
    entries=kinds("statement where constraint add_column alter_column"),
    comments=kinds("comment marginalia"),
    literals=kinds("literal"),
    rules={"literal": lambda node: _in_lower_case(node) if named(node) else verbatim(node)},
    default_rule=_in_lower_case,
    surroundings=Surroundings(
        owners=each("alter_table insert", _table),
        regions=_directions,
        traits=_hints,
        rebinders={**each(f"{_CREATES} {_DROPS}", _replaced), **each(_ALTERS, _altered)},
    ),
)
