"""PHP."""

from collections.abc import Iterator

from tree_sitter import Node

from .language import (
    Declared,
    Language,
    Parameter,
    after,
    declares,
    each,
    field,
    kinds,
    named,
    shared,
    source_of,
)
from .literals import number, plain_string
from .rules import punctuated, unwrap, verbatim, with_commas, with_gaps


def _element(node: Node) -> Iterator[Declared]:
    label = named(node)[0]
    yield Declared(source_of(label).lstrip("$"), "variable", label, node, after(node, "="))


def _variables(node: Node) -> Iterator[Declared]:
    return shared([child for child in named(node) if child.type.endswith("_element")], _element)


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        if labels := named(field(node, "name")):
            yield Parameter(node, labels[-1], field(node, "default_value"))


PHP = Language(
    "php",
    declarers={
        **each("function_definition method_declaration", declares("function")),
        **each("class_declaration trait_declaration", declares("class")),
        **each("interface_declaration enum_declaration", declares("type")),
        **each("const_declaration property_declaration", _variables),
        "enum_case": declares("variable"),
    },
    transparent=kinds("namespace_definition compound_statement if_statement"),
    parameters=_parameters,
    blocks=kinds("program compound_statement declaration_list enum_declaration_list switch_block"),
    lists=kinds("formal_parameters array_creation_expression"),
    entries=kinds("attribute_list catch_clause else_clause else_if_clause match_conditional_expression"),
    literals=kinds("integer float string encapsed_string heredoc nowdoc boolean null"),
    rules={
        **each("heredoc nowdoc shell_command_expression variable_name", verbatim),
        **each("string encapsed_string", plain_string),
        **each("integer float", number),
        "list_literal": lambda node: with_commas(node, node.children[:-2]),
        "for_statement": punctuated,
        "parenthesized_expression": unwrap,
    },
    default_rule=with_gaps,
)
