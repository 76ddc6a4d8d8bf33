"""Kotlin."""

from collections.abc import Iterator
from itertools import zip_longest

from tree_sitter import Node

from . import guards, owners, rebindings
from .language import (
    Declared,
    Declarer,
    Language,
    Parameter,
    after,
    child_of,
    each,
    field,
    kinds,
    named,
    source_of,
)
from .literals import number
from .marks import Mark, Step, Surroundings
from .rules import unwrap, verbatim, with_gaps

_LABELS = kinds("simple_identifier type_identifier variable_declaration pattern user_type init")
_BODIES = kinds("class_body enum_class_body protocol_body function_body")
_NUMBERS = "integer_literal real_literal hex_literal bin_literal oct_literal"
_WORDS = "boolean_literal null_literal character_literal long_literal unsigned_literal regex_literal"
_STRINGS = "string_literal line_string_literal multi_line_string_literal raw_string_literal"


def _declares(kind: str) -> Declarer:
    """Both grammars name few fields, so the name is the first child that can be one."""

    def declare(node: Node) -> Iterator[Declared]:
        if label := child_of(node, _LABELS):
            label = child_of(label, {"simple_identifier"}) or label
            role = "" if child_of(node, {"extension"}) else kind
            value = after(node, "=") if kind == "variable" else None
            yield Declared(source_of(label), role, label, node, value, child_of(node, _BODIES))

    return declare


def _cases(node: Node) -> Iterator[Declared]:
    for label in named(node):
        if label.type == "simple_identifier":
            yield Declared(source_of(label), "variable", label, node, field(node, "raw_value"))


def _parameters(holder: Node) -> Iterator[Parameter]:
    """A default follows its parameter, as a sibling."""
    listed = child_of(holder, {"function_value_parameters", "primary_constructor"}) or holder
    children = [child for child in listed.children if not child.is_extra]
    for node, sign, value in zip_longest(children, children[1:], children[2:]):
        if node.type in ("parameter", "class_parameter"):
            default = value if sign and sign.type == "=" else after(node, "=")
            for label in named(node):
                if label.type == "simple_identifier" and label.text != b"_":
                    yield Parameter(node, label, default)


def _call(node: Node) -> owners.Call | None:
    """A trailing lambda may hang on a second call around the first."""
    parts = named(node)
    if node.type != "call_expression" or len(parts) < 2:
        return None
    arguments = child_of(parts[-1], {"value_arguments"})
    inner = _call(parts[0]) if not arguments and parts[0].child_count < 3 else None
    return inner or owners.Call(parts[0], named(arguments), None)


def _loop(step: Step) -> Iterator[Mark]:
    condition = named(step.node)[0]
    if step.child != condition:
        yield from guards.under([condition], (step.node.start_byte, step.child.start_byte))


KOTLIN = Language(
    "kotlin",
    declarers={
        **each("function_declaration protocol_function_declaration init_declaration", _declares("function")),
        **each("class_declaration object_declaration", _declares("class")),
        **each("type_alias typealias_declaration protocol_declaration", _declares("type")),
        **each("property_declaration protocol_property_declaration", _declares("variable")),
        "enum_entry": _cases,
    },
    transparent=kinds("companion_object class_body"),
    trailing=kinds("getter setter"),
    parameters=_parameters,
    constructors=("init",),
    blocks=kinds("source_file statements class_body enum_class_body protocol_body"),
    entries=kinds("class_parameter when_entry switch_entry catch_block"),
    comments=kinds("comment line_comment multiline_comment"),
    literals=kinds(f"{_NUMBERS} {_WORDS} {_STRINGS}"),
    rules={
        **each(f"{_WORDS} {_STRINGS}", verbatim),
        **each(_NUMBERS, number),
        "parenthesized_expression": unwrap,
    },
    default_rule=with_gaps,
    surroundings=Surroundings(
        owners={"call_expression": owners.call(_STRINGS, _call)},
        guards={
            "if_expression": guards.branch,
            "while_statement": _loop,
            "when_entry": guards.case(),
            "catch_block": guards.handler,
        },
        returns="return",
        raises=r"throw|TODO(?=\()",
        jumps="break|continue",
        rebinders={"assignment": rebindings.assignment()},
        compound=kinds(
            "control_structure_body if_expression when_expression when_entry for_statement while_statement "
            "try_expression catch_block anonymous_initializer"
        ),
        alternatives=kinds("when_entry"),
    ),
)
