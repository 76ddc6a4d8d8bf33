"""GraphQL schemas and operations. A description is set aside as a comment is."""

from collections.abc import Iterator

from tree_sitter import Node

from .language import (
    Declared,
    Declarer,
    Language,
    Parameter,
    child_of,
    descend,
    each,
    kinds,
    named,
    source_of,
)
from .marks import Effect, Kind, Mark, Rebinding, Step, Surroundings
from .rules import group, nothing, operands, spliced, verbatim, with_gaps

_TYPES = kinds("object interface input_object enum union scalar")
_DEFINITIONS = " ".join(f"{kind}_type_definition" for kind in _TYPES)
_EXTENSIONS = " ".join(f"{kind}_type_extension" for kind in _TYPES)
_WRAPPERS = (
    "definition type_system_definition type_definition executable_definition type_system_extension "
    "type_extension"
)
_BODIES = "fields_definition input_fields_definition enum_values_definition"
_PARAMETERS = "arguments_definition variable_definitions"


def _label(node: Node) -> Node | None:
    label = child_of(node, {"name", "enum_value", "fragment_name", "variable"})
    return label and (child_of(label, {"name"}) or label)


def _default(node: Node) -> Node | None:
    return next(iter(named(child_of(node, {"default_value"}))), None)


def _declares(kind: str) -> Declarer:
    def declare(node: Node) -> Iterator[Declared]:
        if label := _label(node):
            yield Declared(
                source_of(label), kind, label, node, _default(node), child_of(node, kinds(_BODIES))
            )

    return declare


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(child_of(holder, kinds(_PARAMETERS))):
        if label := _label(node):
            yield Parameter(node, label, _default(node))


def _extension(node: Node) -> Iterator[Rebinding]:
    if label := _label(node):
        yield Rebinding((source_of(label),), Effect.ADDS, node, runs_last=True)


def _owner(step: Step) -> Iterator[Mark]:
    """A selection or an argument belongs to its field."""
    label = _label(step.node)
    if label and label.end_byte <= step.start and not step.is_in_path:
        yield Mark(Kind.OWNER, (("field", label),), label.byte_range)


def _skipped(step: Step) -> Iterator[Mark]:
    for directive in descend(child_of(step.node, {"directives"}), named):
        if directive.type == "directive" and source_of(directive).startswith(("@skip", "@include")):
            yield Mark(Kind.CONDITION, ((directive,),), directive.byte_range)


GRAPHQL = Language(
    "graphql",
    declarers={
        **each(_DEFINITIONS, _declares("type")),
        **each(_EXTENSIONS, _declares("")),
        **each("operation_definition fragment_definition directive_definition", _declares("function")),
        **each("field_definition input_value_definition enum_value_definition", _declares("key")),
    },
    transparent=kinds("document"),
    wrappers=kinds(_WRAPPERS),
    parameters=_parameters,
    blocks=kinds(f"document selection_set {_BODIES}"),
    lists=kinds(_PARAMETERS),
    fillers=kinds("comma"),
    comments=kinds("comment description"),
    literals=kinds("int_value float_value string_value boolean_value null_value"),
    rules={
        **each("string_value boolean_value", verbatim),
        "value": spliced,
        "comma": nothing,
        "union_member_types": lambda node: group(
            "union", operands(node, lambda link: named(link) if link.type == node.type else [])
        ),
    },
    default_rule=with_gaps,
    surroundings=Surroundings(
        owners={"field": _owner},
        guards=each("field inline_fragment", _skipped),
        rebinders=each(_EXTENSIONS, _extension),
    ),
)
