"""Protocol Buffers."""

from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Declarer, Language, after, child_of, each, kinds, source_of
from .literals import string
from .marks import Kind, Mark, Step, Surroundings
from .rules import group, nothing, with_gaps

_LABELS = kinds("identifier message_name enum_name service_name rpc_name full_ident")
_BODIES = "message_body enum_body"


def _declares(kind: str) -> Declarer:
    def declare(node: Node) -> Iterator[Declared]:
        if label := child_of(node, _LABELS):
            body = node if node.type == "service" else child_of(node, kinds(_BODIES))
            yield Declared(source_of(label), kind, label, node, after(node, "="), body)

    return declare


def _oneof(step: Step) -> Iterator[Mark]:
    label = child_of(step.node, _LABELS)
    if label and step.child != label:
        yield Mark(Kind.OWNER, (("oneof", label),), (step.node.start_byte, label.end_byte))


PROTO = Language(
    "proto",
    declarers={
        **each("message enum service", _declares("type")),
        **each("field map_field oneof_field enum_field option", _declares("variable")),
        "rpc": _declares("function"),
    },
    transparent=kinds("oneof"),
    blocks=kinds(f"source_file {_BODIES}"),
    entries=kinds("rpc option oneof_field field_option"),
    literals=kinds("decimal_lit octal_lit hex_lit float_lit string true false"),
    rules={
        "oneof_field": lambda node: group("field", node.children),
        "string": string,
        "empty_statement": nothing,
    },
    default_rule=with_gaps,
    surroundings=Surroundings(owners={"oneof": _oneof}),
)
