"""PHP."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from . import guards, owners, rebindings
from .language import (
    Declared,
    Language,
    Parameter,
    after,
    child_of,
    declares,
    each,
    field,
    kinds,
    named,
    shared,
    source_of,
)
from .literals import number, plain_string
from .marks import File, Kind, Mark, Rebinding, Step, Surroundings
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


def _element_key(step: Step) -> Iterator[Mark]:
    if child_of(step.node, {"=>"}):
        yield from owners.key(step)


def _keyed_element(node: Node) -> Iterator[Rebinding]:
    if child_of(node, {"=>"}):
        yield from rebindings.pair(node)


def _annotations(file: File) -> Iterator[tuple[int, Mark]]:
    """Frameworks read `@Route("/users")` in the comment above a definition."""
    for found in re.finditer(rb"\* +(@[A-Z][\w\\]*\([^\n]*\))", file.data):
        comment = file.root.descendant_for_byte_range(*found.span())
        if comment and comment.type == "comment" and (below := comment.next_named_sibling):
            key = ("annotation", "".join(found[1].decode(errors="replace").split()))
            yield below.start_byte, Mark(Kind.TRAIT, (key,), found.span(1), "now has `{code}`")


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
    constructors=("__construct",),
    blocks=kinds("program compound_statement declaration_list enum_declaration_list switch_block"),
    lists=kinds("formal_parameters array_creation_expression"),
    entries=kinds(
        "attribute_list catch_clause else_clause else_if_clause match_conditional_expression "
        "expression_statement return_statement"
    ),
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
    surroundings=Surroundings(
        owners={
            **each(
                "function_call_expression member_call_expression scoped_call_expression",
                owners.call("string encapsed_string"),
            ),
            "array_element_initializer": _element_key,
            "array_creation_expression": owners.Items("array_element_initializer"),
        },
        guards={
            **each("if_statement else_if_clause while_statement conditional_expression", guards.branch),
            **each("case_statement default_statement match_conditional_expression", guards.case(falls=True)),
            "catch_clause": guards.handler,
            "try_statement": guards.swallowed,
        },
        traits=_annotations,
        returns="return",
        raises="throw",
        jumps="break|continue|exit|die",
        hoisted=kinds("function_definition class_declaration"),
        rebinders={
            **each("assignment_expression augmented_assignment_expression", rebindings.assignment()),
            **each(
                "function_definition class_declaration trait_declaration interface_declaration "
                "enum_declaration",
                rebindings.definition,
            ),
            "update_expression": rebindings.increment,
            "unset_statement": rebindings.deletion(),
            "array_element_initializer": _keyed_element,
        },
        compound=kinds(
            "expression_statement if_statement else_clause else_if_clause for_statement foreach_statement "
            "while_statement switch_statement case_statement default_statement try_statement catch_clause"
        ),
        alternatives=kinds("case_statement default_statement"),
        sections=kinds("namespace_definition"),
    ),
)
