"""Go."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import (
    Binding,
    Declared,
    Item,
    Language,
    Scopes,
    child_of,
    declares,
    descend,
    each,
    field,
    kinds,
    listed_parameters,
    named,
    source_of,
)
from ..literals import octal_number, signed, spell_octal, spell_raw, string
from ..rules import group, nothing, spliced, unwrap
from .surroundings import CASES, SURROUNDINGS

_NUMBERS = kinds("int_literal float_literal imaginary_literal")
_FUNCTIONS = "function_declaration method_declaration func_literal"
_TAG_PAIR = re.compile(r'(?:"(?:\\.|[^"\\])*"|\S)+')
_GROUPS = "const_declaration var_declaration type_declaration var_spec_list"


def _type_name(node: Node | None) -> Node | None:
    return next((part for part in descend(node, named) if part.type == "type_identifier"), None)


def _method(node: Node) -> Iterator[Declared]:
    label, receiver = field(node, "name"), _type_name(field(node, "receiver"))
    if label and receiver:
        yield Declared(f"{source_of(receiver)}.{source_of(label)}", "function", label, node)


def _type(node: Node) -> Iterator[Declared]:
    label, shape = field(node, "name"), field(node, "type")
    if label and shape:
        yield Declared(source_of(label), "type", label, node, None, _members(shape))


def _members(shape: Node | None) -> Node | None:
    if shape and shape.type == "struct_type":
        return child_of(shape, {"field_declaration_list"})
    return shape if shape and shape.type == "interface_type" else None


def _names(node: Node) -> list[Node]:
    return [label for label in node.children_by_field_name("name") if label.is_named]


def _variables(node: Node) -> Iterator[Declared]:
    labels, values = _names(node), named(field(node, "value"))
    if not labels and (embedded := _type_name(node)):
        labels = [embedded]
    for index, label in enumerate(labels):
        value = values[index] if len(values) == len(labels) else None
        if label.text != b"_":
            yield Declared(source_of(label), "variable", label, node, value, _members(field(node, "type")))


def _implied(node: Node) -> str:
    """A constant in a group has a position, and may repeat the expression of one above it."""
    if node.type == "const_declaration" and len(specs := named(node)) == 1:
        node = specs[0]
    if node.type != "const_spec" or (field(node, "value") and b"iota" not in (node.text or b"")):
        return ""
    specs = named(node.parent)
    index = specs.index(node)
    model = next((spec for spec in specs[index::-1] if field(spec, "value")), node)
    parts = (part for name in ("type", "value") for part in descend(field(model, name), lambda n: n.children))
    leaves = [source_of(part) for part in parts if not part.child_count and part.type != "comment"]
    position = [f"iota = {index}"] if "iota" in leaves else []
    repeated = [" ".join(leaves)] if model != node and leaves != ["iota"] else []
    return ", ".join(position + repeated)


def _group(node: Node) -> list[Item]:
    """Each member says whether it is a constant, a variable or a type."""
    return [*named(node)]


def _imports(node: Node) -> list[Item]:
    return [*sorted(named(node), key=source_of)]


def _signature(node: Node) -> list[Item]:
    """One unnamed result needs no parentheses."""
    result = field(node, "result")
    results = named(result) if result and result.type == "parameter_list" else []
    only = field(results[0], "type") if len(results) == 1 and not _names(results[0]) else None
    return group(node.type, [only if only and child == result else child for child in node.children])


def _for_clause(node: Node) -> list[Item]:
    first, condition, step = (node.children_by_field_name(f) for f in ("initializer", "condition", "update"))
    return [*group("first", first), *condition, *group("step", step)] if first or step else [*condition]


def _keyed(node: Node) -> list[Item]:
    """The key of a map is a variable, and the key of a struct is not."""
    key, *rest = node.children
    if key.children and key.children[0].type == "identifier" and not _in_map(node):
        return group("keyed", [(source_of(key), key.children[0]), *rest])
    return group("keyed", node.children)


def _in_map(element: Node) -> bool:
    literal = element.parent and element.parent.parent
    shape = literal and field(literal, "type")
    return bool(shape and shape.type in ("map_type", "slice_type", "array_type"))


def _interface(node: Node) -> list[Item]:
    return group(node.type, node.children) if named(node) else [("any", node)]


def _field(node: Node) -> list[Item]:
    """The spaces between the pairs of a tag only align them."""
    tag = field(node, "tag")
    pairs = _TAG_PAIR.findall(source_of(tag)[1:-1]) if tag and tag.type == "raw_string_literal" else []
    if not tag or not pairs:
        return group(node.type, node.children)
    spelled = '"' + spell_raw(" ".join(pairs))
    return group(node.type, [(spelled, tag) if child == tag else child for child in node.children])


def _bind_signature(node: Node, _: Scopes) -> Iterator[Binding]:
    for name in ("receiver", "parameters", "result"):
        for parameter in named(field(node, name)):
            yield from (Binding(label, node, fixed=True) for label in _names(parameter))


def _bind(node: Node, scopes: Scopes) -> Iterator[Binding]:
    if node.type.endswith("_spec"):
        labels = _names(node)
    else:
        labels = named(field(node, "left", "alias")) if child_of(node, {":="}) else []
    # A function's body shares its scope with the parameters, which `:=` can assign to.
    scope = scopes.function if scopes.block == field(scopes.function, "body") else scopes.block
    start = (field(node, "value") or node).end_byte
    return (Binding(label, scope, start) for label in labels if label.text != b"_")


GO = Language(
    "go",
    declarers={
        **each("function_declaration method_elem", declares("function")),
        **each("type_spec type_alias", _type),
        **each("const_spec var_spec field_declaration", _variables),
        "method_declaration": _method,
    },
    transparent=kinds(_GROUPS),
    wrappers=kinds(_GROUPS),
    parameters=listed_parameters,
    implied=_implied,
    revision=2,
    blocks=kinds("source_file statement_list"),
    lists=kinds(f"{_GROUPS} parameter_list field_declaration_list interface_type import_spec_list"),
    entries=kinds(f"keyed_element {CASES}"),
    separators=frozenset(",;\n\0"),
    literals=_NUMBERS
    | kinds("interpreted_string_literal raw_string_literal rune_literal true false nil unary_expression"),
    rules={
        **each(_GROUPS, _group),
        **each(f"{_FUNCTIONS} method_elem function_type", _signature),
        **each("parenthesized_expression parenthesized_type", unwrap),
        **each("statement_list literal_element", spliced),
        **dict.fromkeys(_NUMBERS, octal_number),
        "interpreted_string_literal": string,
        "raw_string_literal": lambda node: [('"' + spell_raw(source_of(node)[1:-1]), node)],
        "unary_expression": signed(_NUMBERS, spell_octal),
        "import_spec_list": _imports,
        "for_clause": _for_clause,
        "keyed_element": _keyed,
        "interface_type": _interface,
        "field_declaration": _field,
        "empty_statement": nothing,
    },
    variables=kinds("identifier"),
    scopes={
        **each(_FUNCTIONS, "function"),
        **each(
            f"block if_statement for_statement expression_switch_statement type_switch_statement {CASES}",
            "block",
        ),
    },
    binders={
        **each(_FUNCTIONS, _bind_signature),
        **each("short_var_declaration range_clause receive_statement type_switch_statement", _bind),
        **each("var_spec const_spec", _bind),
    },
    surroundings=SURROUNDINGS,
)
