"""Java."""

import textwrap
from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Binding,
    Declared,
    Item,
    Language,
    Parameter,
    Scopes,
    bind_parameters,
    child_of,
    declares,
    each,
    field,
    kinds,
    named,
    shared,
    source_of,
)
from ..literals import octal_number, signed, spell_octal, spell_string
from ..rules import group, labelled, operands, punctuated, unwrap
from .surroundings import SURROUNDINGS

_NUMBERS = kinds(
    "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal "
    "decimal_floating_point_literal hex_floating_point_literal"
)
_FUNCTIONS = "method_declaration constructor_declaration compact_constructor_declaration"
_BODIES = "class_body interface_body annotation_type_body enum_body_declarations"


def _fields(node: Node) -> Iterator[Declared]:
    return shared(node.children_by_field_name("declarator"), declares("variable"))


def _parameters(holder: Node) -> Iterator[Parameter]:
    listed = field(holder, "parameters")
    for node in [listed] if listed and listed.type == "identifier" else named(listed):
        inner = child_of(node, {"variable_declarator"}) or node
        if label := node if node.type == "identifier" else field(inner, "name"):
            yield Parameter(node, label, None)


def _spell(node: Node) -> str:
    written = source_of(node)
    if not written.startswith('"""'):
        return spell_string(written[1:-1])
    # The closing marks take part in deciding how much of a text block's indent is incidental.
    lines = textwrap.dedent(written.partition("\n")[2])[:-3].split("\n")
    return spell_string("\n".join(line.rstrip() for line in lines))


def _is_sum(node: Node) -> bool:
    operator = field(node, "operator") if node.type == "binary_expression" else None
    return operator is not None and operator.type == "+"


def _binary(node: Node) -> list[Item]:
    """Formatters break a long string into a sum of short ones."""
    if not _is_sum(node):
        return group("binary", node.children)
    terms = operands(node, lambda link: link.children if _is_sum(link) else [])
    items: list[Item] = []
    for term in terms:
        if term.type == "string_literal":
            before = items[-2] if len(items) > 1 else None
            if isinstance(before, tuple) and isinstance(before[0], str) and before[1]:
                items[-2:] = [(before[0] + _spell(term), node)]
            else:
                items.append(('"' + _spell(term), term))
        elif not term.is_extra:
            items.append(term)
    return group("sum", items) if len(items) > 1 else items


def _modifiers(node: Node) -> list[Item]:
    keywords = sorted((child for child in node.children if not child.is_named), key=source_of)
    return group("modifiers", [*node.named_children, *keywords])


def _method_reference(node: Node) -> list[Item]:
    *rest, name = node.children
    return group("reference", [*rest, (source_of(name), name)])


def _bind(node: Node, scopes: Scopes) -> Iterator[Binding]:
    is_pattern = node.type in ("type_pattern", "record_pattern_component")
    for part in node.children_by_field_name("declarator") or [node]:
        if label := child_of(part, {"identifier"}) if is_pattern else field(part, "name"):
            iterated = field(node, "value") if node.type == "enhanced_for_statement" else None
            yield Binding(label, scopes.block, (iterated or label).end_byte)


JAVA = Language(
    "java",
    declarers={
        **each(f"{_FUNCTIONS} annotation_type_element_declaration", declares("function")),
        **each("class_declaration record_declaration", declares("class")),
        **each("interface_declaration enum_declaration annotation_type_declaration", declares("type")),
        **each("field_declaration constant_declaration", _fields),
        "enum_constant": declares("variable"),
    },
    transparent=kinds("enum_body_declarations"),
    parameters=_parameters,
    blocks=kinds(f"program block constructor_body switch_block switch_block_statement_group {_BODIES}"),
    lists=kinds("formal_parameters enum_body"),
    entries=kinds("catch_clause finally_clause element_value_pair annotation marker_annotation"),
    comments=kinds("line_comment block_comment"),
    literals=_NUMBERS
    | kinds("string_literal character_literal true false null_literal unary_expression binary_expression"),
    rules={
        **dict.fromkeys(_NUMBERS, octal_number),
        **each("method_invocation method_declaration", labelled("name")),
        "string_literal": lambda node: [('"' + _spell(node), node)],
        "unary_expression": signed(_NUMBERS, spell_octal),
        "binary_expression": _binary,
        "parenthesized_expression": unwrap,
        "inferred_parameters": unwrap,
        "modifiers": _modifiers,
        "for_statement": punctuated,
        "field_access": labelled("field"),
        "element_value_pair": labelled("key"),
        "method_reference": _method_reference,
        "enum_body_declarations": lambda node: [*node.named_children],
    },
    variables=kinds("identifier"),
    scopes={
        **each(f"{_FUNCTIONS} lambda_expression static_initializer", "function"),
        **each(
            "block for_statement enhanced_for_statement catch_clause try_with_resources_statement", "block"
        ),
        **each("switch_block switch_rule", "block"),
    },
    binders={
        **each(f"{_FUNCTIONS} lambda_expression", bind_parameters(_parameters)),
        **each("local_variable_declaration enhanced_for_statement catch_formal_parameter resource", _bind),
        **each("instanceof_expression type_pattern record_pattern_component", _bind),
    },
    surroundings=SURROUNDINGS,
)
