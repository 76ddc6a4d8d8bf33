"""C#."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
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
from ..marks import Effect, Kind, Mark, Rebinding, Step, Surroundings
from ..rules import group, punctuated, unwrap, verbatim, with_gaps

_CONDITIONALS = "preproc_if preproc_ifdef preproc_else preproc_elif preproc_elifdef"
_STRINGS = (
    "string_literal verbatim_string_literal raw_string_literal character_literal "
    "interpolated_string_expression"
)
_CONDITIONAL = re.compile(rb"(?:[\w:]+\.)*Conditional(?:Attribute)?\s*\(")


def _variable(node: Node) -> Iterator[Declared]:
    return (one._replace(value=after(node, "=")) for one in declares("variable")(node))


def _fields(node: Node) -> Iterator[Declared]:
    parts = named(child_of(node, {"variable_declaration"}))
    return shared([part for part in parts if part.type == "variable_declarator"], _variable)


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(child_of(holder, {"parameter_list"})):
        if label := node if node.type == "identifier" else field(node, "name"):
            yield Parameter(node, label, after(node, "="))


def _locals(node: Node) -> Iterator[Rebinding]:
    return (Rebinding((one.name,), Effect.DECLARES, node, one.value) for one in _fields(node))


def _initialised(step: Step) -> Iterator[Mark]:
    """A member that is set in `new Options { ... }` belongs to that object."""
    label = field(step.node, "type")
    if label and step.child != label and not step.is_in_block:
        yield Mark(Kind.LABEL, (("new", label),), (step.node.start_byte, label.end_byte))


def _conditional(step: Step) -> Iterator[Mark]:
    """The compiler drops the calls of a `[Conditional("A")]` method unless A is defined."""
    lists = (one for one in named(step.node) if one.type == "attribute_list" and one.end_byte <= step.start)
    for attribute in (one for attributes in lists for one in named(attributes)):
        if _CONDITIONAL.match(attribute.text or b""):
            yield Mark(Kind.SWITCH, (("conditional", named(attribute)[-1]),), attribute.byte_range)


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
    entries=kinds(
        "attribute_list catch_clause finally_clause switch_expression_arm "
        "expression_statement return_statement throw_statement"
    ),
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
    surroundings=Surroundings(
        owners={
            "invocation_expression": owners.call("string_literal verbatim_string_literal"),
            "initializer_expression": owners.Items("assignment_expression"),
            "object_creation_expression": _initialised,
            **each("variable_declarator assignment_expression", owners.variable),
        },
        guards={
            **each("if_statement while_statement conditional_expression", guards.branch),
            **each("switch_section switch_expression_arm", guards.case()),
            **each("method_declaration local_function_statement", _conditional),
            "catch_clause": guards.handler,
            "try_statement": guards.swallowed,
        },
        regions=guards.preprocessor_branches,
        returns="return",
        raises="throw",
        jumps="break|continue|goto|yield break",
        reachable=kinds("labeled_statement preproc_else preproc_elif preproc_endif"),
        hoisted=kinds("local_function_statement"),
        rebinders={
            "local_declaration_statement": _locals,
            "assignment_expression": rebindings.assignment("tuple_expression argument"),
            **each("postfix_unary_expression prefix_unary_expression", rebindings.increment),
            "invocation_expression": rebindings.mutation("Add AddRange Insert Remove Clear"),
        },
        compound=kinds(
            "expression_statement if_statement for_statement foreach_statement while_statement do_statement "
            "switch_statement switch_section try_statement catch_clause finally_clause using_statement "
            "lock_statement global_statement"
        ),
        alternatives=kinds("switch_section"),
    ),
)
