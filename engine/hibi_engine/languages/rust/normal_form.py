"""The normal form of Rust."""

import re
from itertools import groupby

from tree_sitter import Node

from ..language import Item, Rule, Use, each, field, kinds, named, source_of
from ..literals import number, signed
from ..rules import group, operands, unwrap, verbatim
from .macros import code_in, macro_arguments, spell_text

_NUMBERS = kinds("integer_literal float_literal")
LITERALS = _NUMBERS | kinds(
    "string_literal raw_string_literal char_literal boolean_literal unary_expression negative_literal"
)
_JUMPS = kinds("return_expression break_expression continue_expression")
_LOOPS = kinds("for_expression while_expression loop_expression")


def _sole_expression(block: Node) -> Node | None:
    statements = named(block) if block.type == "block" else []
    if len(statements) != 1:
        return None
    (only,) = statements
    if only.type != "expression_statement":
        return None if only.type.endswith(("_declaration", "_item", "_statement")) else only
    inner, *rest = code_in(only)
    return inner if not rest or inner.type in _JUMPS else None


def is_optional(node: Node) -> bool:
    """rustfmt puts braces around the value of an arm or a closure when it is long."""
    parent = _sole_expression(node) and node.parent
    return bool(parent and parent.type in ("match_arm", "closure_expression"))


def _unbraced(node: Node) -> list[Item]:
    value = inner = field(node, "value", "body")
    while inner and (sole := _sole_expression(inner)):
        inner = sole
    return group(node.type, [inner if inner and child == value else child for child in node.children])


def _statement(node: Node) -> list[Item]:
    """A semicolon discards the value, where there is one."""
    children = node.children
    return [children[0]] if children[0].type in _JUMPS or children[0].type in _LOOPS else [*children]


def _block(node: Node) -> list[Item]:
    items: list[Item] = []
    code = code_in(node)
    for kind, run in groupby(code, lambda child: child.type):
        if kind == "use_declaration":
            items += sorted(run, key=_imported)
        elif kind != "empty_statement":
            items += run
    # After `if` or `match`, the grammar takes the last semicolon for a statement of its own.
    if node.type == "block" and len(code) > 3 and code[-2].type == "empty_statement":
        last = code[-3].children
        if len(last) == 1 and last[0].type not in _LOOPS:
            items.insert(-1, (";", code[-2]))
    return group("block", items)


def _imported(node: Node) -> list[str]:
    return sorted(re.findall(r"\w+|\*", source_of(node)))


def _use_list(node: Node) -> list[Item]:
    return group("uses", sorted(named(node), key=_imported))


def _scoped_use_list(node: Node) -> list[Item]:
    *path, members = node.children
    inner = named(members)
    if len(inner) == 1 and inner[0].type == "identifier":
        return _path([*path, *inner])
    return group(node.type, node.children)


def _path(children: list[Node]) -> list[Item]:
    return group("path", [(source_of(c), c) if c.type == "identifier" else c for c in children])


def _tuple(node: Node) -> list[Item]:
    """`(T,)` is a tuple and `(T)` is `T`."""
    children = code_in(node)
    return [children[1]] if len(children) == 3 else group(node.type, children)


def _alternatives(node: Node) -> list[Item]:
    members = operands(node, lambda link: named(link) if link.type == "or_pattern" else [])
    return group("or", members) if len(members) > 1 else [*members]


def _shorthand(node: Node) -> list[Item]:
    """`S { a }` is `S { a: a }`: a field that counts, and a variable that can be renamed."""
    *rest, name = node.children
    if name.type not in ("identifier", "shorthand_field_identifier") or field(node, "pattern"):
        return group(node.type, node.children)
    kind = node.type.removeprefix("shorthand_")
    return group(kind, [(source_of(name), name), (":", name), *rest, Use(source_of(name), name)])


def _abi(node: Node) -> list[Item]:
    return [child for child in node.children if child.text != b'"C"']


RULES: dict[str, Rule] = {
    **each("block declaration_list source_file", _block),
    **each("match_arm closure_expression", _unbraced),
    **each("tuple_type tuple_pattern", _tuple),
    **each("shorthand_field_initializer field_pattern", _shorthand),
    **each("string_literal raw_string_literal", lambda node: [(spell_text(node), node)]),
    **each("boolean_literal lifetime label", verbatim),
    **each("unary_expression negative_literal", signed(_NUMBERS)),
    **dict.fromkeys(_NUMBERS, number),
    "expression_statement": _statement,
    "parenthesized_expression": unwrap,
    "scoped_identifier": lambda node: _path(node.children),
    "use_list": _use_list,
    "scoped_use_list": _scoped_use_list,
    "or_pattern": _alternatives,
    "extern_modifier": _abi,
    "token_tree": macro_arguments,
}
