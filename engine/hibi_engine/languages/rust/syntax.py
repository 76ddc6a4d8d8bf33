"""Rust: its definitions and scopes."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Binding,
    Declared,
    Language,
    Parameter,
    Scopes,
    bind_parameters,
    declares,
    descend,
    each,
    field,
    kinds,
    named,
    source_of,
)
from .macros import COMMENTS
from .normal_form import LITERALS, RULES, is_optional
from .surroundings import SURROUNDINGS

_PATTERNS = kinds(
    "tuple_pattern tuple_struct_pattern struct_pattern field_pattern slice_pattern ref_pattern mut_pattern "
    "reference_pattern captured_pattern or_pattern match_pattern"
)
_LIFETIME = re.compile(r"'\w+\s*,?|\s+|,\s*(?=>)")


def _type_name(node: Node) -> str:
    while inner := field(node, "type", "name", "trait"):
        node = inner
    return "".join(source_of(node).split())


def _impl(node: Node) -> Iterator[Declared]:
    """The `fmt` of `impl Display for Error` is `Error.Display.fmt`, apart from that of `Debug`."""
    if target := field(node, "type"):
        name = _type_name(target)
        if trait := field(node, "trait"):
            arguments = field(trait, "type_arguments")
            written = _LIFETIME.sub("", source_of(arguments)) if arguments else ""
            name += f".{_type_name(trait)}{written.replace('<>', '')}"
        yield Declared(name, "", target, node, None, field(node, "body"))


def _bound(pattern: Node | None) -> Iterator[Node]:
    def parts(node: Node) -> list[Node]:
        if node.type not in _PATTERNS:
            return []
        other = field(node, "type", "condition")
        return [child for child in node.named_children if child != other]

    for node in descend(pattern, parts):
        # A capital marks a constant or a variant, such as `None`.
        if node.type in ("identifier", "shorthand_field_identifier") and not source_of(node)[0].isupper():
            yield node


def _parameters(holder: Node) -> Iterator[Parameter]:
    for node in named(field(holder, "parameters")):
        for label in _bound(field(node, "pattern") if node.type == "parameter" else node):
            yield Parameter(node, label, None)


def _bind(node: Node, scopes: Scopes) -> Iterator[Binding]:
    """The name has its old meaning up to the end of the value that it is given."""
    pattern = field(node, "pattern")
    if node.type == "match_arm":
        start = node.start_byte
    else:
        start = (field(node, "alternative", "value") or node).end_byte
    scope = (field(scopes.block, "consequence") if node.type == "let_condition" else None) or scopes.block
    return (Binding(label, scope, start, shadows=True) for label in _bound(pattern))


RUST = Language(
    "rust",
    declarers={
        **each("function_item function_signature_item macro_definition", declares("function")),
        **each("struct_item union_item enum_item trait_item type_item associated_type", declares("type")),
        **each("const_item static_item field_declaration enum_variant", declares("variable")),
        "mod_item": declares("module"),
        "impl_item": _impl,
    },
    transparent=kinds("foreign_mod_item declaration_list"),
    leading=kinds("attribute_item"),
    parameters=_parameters,
    constructors=("new",),
    blocks=kinds("source_file block declaration_list match_block"),
    lists=kinds("parameters field_declaration_list enum_variant_list field_initializer_list"),
    entries=kinds("else_clause"),
    is_optional=is_optional,
    comments=COMMENTS,
    separators=kinds(","),
    literals=LITERALS,
    rules=RULES,
    variables=kinds("identifier"),
    scopes={
        **each("function_item closure_expression", "function"),
        **each("block match_arm for_expression if_expression while_expression", "block"),
    },
    binders={
        **each("function_item closure_expression", bind_parameters(_parameters)),
        **each("let_declaration let_condition for_expression match_arm", _bind),
    },
    surroundings=SURROUNDINGS,
)
