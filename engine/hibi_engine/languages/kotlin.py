"""Kotlin."""

from collections.abc import Iterator
from itertools import zip_longest

from tree_sitter import Node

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
)
