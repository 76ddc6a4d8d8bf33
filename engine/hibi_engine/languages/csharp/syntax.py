"""C#."""

from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Declared,
    Language,
    Parameter,
    after,
    child_of,
    counted,
    declares,
    each,
    field,
    kinds,
    named,
    shared,
)
from ..literals import number
from ..rules import group, punctuated, unwrap, verbatim, with_gaps

_CONDITIONALS = "preproc_if preproc_ifdef preproc_else preproc_elif preproc_elifdef"
_STRINGS = (
    "string_literal verbatim_string_literal raw_string_literal character_literal "
    "interpolated_string_expression"
)


def _variable(node: Node) -> Iterator[Declared]:
    return (one._replace(value=after(node, "=")) for one in declares("variable")(node))


def _fields(node: Node) -> Iterator[Declared]:
    parts = named(child_of(node, {"variable_declaration"}))
    return shared([part for part in parts if part.type == "variable_declarator"], _variable)


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(child_of(holder, {"parameter_list"})):
        if label := node if node.type == "identifier" else field(node, "name"):
            yield Parameter(node, label, after(node, "="))


CSHARP = Language(
    "csharp",
    declarers={
        **each("method_declaration constructor_declaration local_function_statement", declares("function")),
        **each("class_declaration struct_declaration record_declaration", declares("class")),
        **each("interface_declaration enum_declaration delegate_declaration", declares("type")),
        **each("property_declaration event_declaration enum_member_declaration", declares("variable")),
        **each("field_declaration event_field_declaration", _fields),
    },
    # A namespace is no part of a path, since a file can declare it with braces or without.
    transparent=kinds(
        f"namespace_declaration file_scoped_namespace_declaration declaration_list {_CONDITIONALS}"
    ),
    parameters=_parameters,
    implied=counted("enum_member_declaration"),
    blocks=kinds("compilation_unit block declaration_list switch_body file_scoped_namespace_declaration"),
    lists=kinds("parameter_list enum_member_declaration_list initializer_expression"),
    entries=kinds("attribute_list catch_clause finally_clause switch_expression_arm"),
    comments=kinds("comment documentation_comment"),
    literals=kinds(f"integer_literal real_literal boolean_literal null_literal {_STRINGS}"),
    rules={
        **each(f"{_STRINGS} boolean_literal", verbatim),
        **each("integer_literal real_literal", number),
        **each("for_statement", punctuated),
        # `int[,]` has two dimensions.
        "array_rank_specifier": lambda node: group(
            "rank", [(",", c) if c.type == "," else c for c in node.children]
        ),
        "parenthesized_expression": unwrap,
    },
    default_rule=with_gaps,
)
