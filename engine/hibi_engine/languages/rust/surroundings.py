"""Rust: what is around a span."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .. import guards, owners, rebindings
from ..language import descend, each, field, kinds, named, source_of
from ..marks import Effect, File, Key, Kind, Mark, Region, Step, Surroundings
from .normal_form import LITERALS

_MUTATORS = "push push_str extend append insert remove pop clear truncate retain"
_UNPACKING = "tuple_pattern tuple_expression mut_pattern"
_ATTRIBUTED = (
    "source_file declaration_list block field_declaration_list enum_variant_list field_initializer_list"
)


def _cfg(attribute: Node) -> Iterator[Mark]:
    if re.match(r"#!?\[\s*(?:cfg\s*\(|ignore\b)", source_of(attribute)):
        yield Mark(Kind.SWITCH, (("cfg", named(attribute)[0]),), attribute.byte_range)


def _attributes(node: Node) -> Iterator[Node]:
    above = node.prev_named_sibling
    while above and (above.type == "attribute_item" or above.is_extra):
        yield above
        above = above.prev_named_sibling


def _configured(step: Step) -> Iterator[Mark]:
    """`#[cfg]` above the child, or `#![cfg]` at the top of a module."""
    for attribute in _attributes(step.child):
        if attribute.end_byte <= step.start:
            yield from _cfg(attribute)


def _configured_modules(file: File) -> Iterator[Region]:
    for match in re.finditer(rb"#!\[\s*cfg\s*\(", file.data):
        sign = file.root.descendant_for_byte_range(match.start(), match.start() + 1)
        attribute = sign and sign.parent
        if attribute and attribute.type == "inner_attribute_item" and (module := attribute.parent):
            yield from (Region(attribute.end_byte, module.end_byte, mark) for mark in _cfg(attribute))


def _pattern(label: Node) -> Key:
    """The variants and literals of a pattern. What it binds, and how, does not decide when it matches."""

    def parts(node: Node) -> list[Node | None]:
        if node.type in ("scoped_identifier", "scoped_type_identifier"):
            return [field(node, "name")]
        return [] if node.type in LITERALS else [*named(node)]

    return tuple(
        node
        for node in descend(label, parts)
        if node.type in LITERALS or (not node.child_count and source_of(node)[:1].isupper())
    )


def _discriminants(file: File) -> Iterator[tuple[int, Mark]]:
    """A variant counts on from the one above, where a `repr` or a value shows that the numbers matter."""
    for match in re.finditer(rb"enum \w", file.data):
        keyword = file.root.descendant_for_byte_range(match.start(), match.start() + 4)
        enum = keyword and keyword.parent
        if not enum or enum.type != "enum_item":
            continue
        variants = [one for one in named(field(enum, "body")) if one.type == "enum_variant"]
        has_repr = any(source_of(one).startswith("#[repr(") for one in _attributes(enum))
        last: str | Node = "-1"
        steps = 0
        for variant in variants if has_repr or any(field(one, "value") for one in variants) else ():
            label, steps = field(variant, "name") or variant, steps + 1
            if value := field(variant, "value"):
                last, steps = value, 0
            else:
                key, note = ("variant", label, last, str(steps)), "`{code}` now has another discriminant"
                yield variant.start_byte, Mark(Kind.TRAIT, (key,), label.byte_range, note)


SURROUNDINGS = Surroundings(
    owners={
        **each("let_declaration assignment_expression", owners.variable),
        "field_initializer": owners.key,
        "array_expression": owners.Items("field_initializer"),
        "call_expression": owners.call("string_literal raw_string_literal"),
    },
    guards={
        **each(_ATTRIBUTED, _configured),
        **each("if_expression while_expression", guards.branch),
        "match_arm": guards.case("match_pattern or_pattern", _pattern),
    },
    regions=_configured_modules,
    traits=_discriminants,
    returns="return",
    raises="(?:panic|todo|unimplemented|unreachable|bail)(?=!)",
    jumps=r"break|continue|(?:std::)?process::exit(?=\()",
    hoisted=kinds("function_item const_item static_item struct_item enum_item impl_item use_declaration"),
    rebinders={
        **each("assignment_expression compound_assignment_expr", rebindings.assignment(_UNPACKING)),
        "let_declaration": rebindings.assignment(_UNPACKING, Effect.DECLARES),
        "call_expression": rebindings.mutation(_MUTATORS),
    },
    compound=kinds(
        "expression_statement if_expression else_clause for_expression while_expression loop_expression "
        "match_expression match_arm unsafe_block"
    ),
    alternatives=kinds("match_arm"),
)
