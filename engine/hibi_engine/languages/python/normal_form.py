"""The normal form of Python."""

import re

from tree_sitter import Node

from ..language import CLOSE, OPEN, Hint, Item, Rule, descend, each, field, kinds, named, source_of
from ..literals import number, signed, spell_raw, spell_string
from ..rules import group, labelled, spliced, unwrap, without
from .type_hints import spell_hint

_NUMBERS = kinds("integer float")
_STRINGS = kinds("string concatenated_string")
PARAMETERS = "default_parameter typed_parameter typed_default_parameter"
SPLATS = kinds("list_splat_pattern dictionary_splat_pattern")
_TUPLES = "tuple expression_list pattern_list tuple_pattern"
TARGETS = kinds(f"{_TUPLES} list list_pattern list_splat_pattern as_pattern_target parenthesized_expression")
LITERALS = _NUMBERS | _STRINGS | kinds("true false none unary_operator")
_ESCAPE = re.compile(r"""(\\[\n\\'"abfnrtv0-7xNuU])|\\""")


def is_docstring(node: Node) -> bool:
    """Of a statement."""
    if node.type == "expression_statement" and node.child_count == 1:
        node = node.children[0]
    return node.type == "string" and "f" not in source_of(node.children[0]).lower()


def _block(node: Node) -> list[Item]:
    statements = [(",", c) if c.type == "," else c for c in node.children if not is_docstring(c)]
    return group("block", statements)


def _hint(node: Node | None) -> Hint:
    return Hint(node, spell_hint(source_of(node))) if node else Hint(None)


def _function(node: Node) -> list[Item]:
    returns = field(node, "return_type")
    items: list[Item] = []
    for child in node.children:
        if child.type == ":":
            items.append(_hint(returns))
        elif child.type != "->" and child != returns:
            items.append(child)
    return group("function", items)


def _parameter(node: Node) -> list[Item]:
    if node.type == "identifier" or node.type in SPLATS:
        return [node, Hint(None)]
    hint = field(node, "type")
    first, *rest = (child for child in node.children if child.type != ":" and child != hint)
    return [first, _hint(hint), *rest]


def _parameter_list(node: Node) -> list[Item]:
    items: list[Item] = []
    for child in node.children:
        kind = child.type
        if kind == "identifier" or kind in SPLATS:
            items += group("parameter", _parameter(child))
        elif kind != ",":
            items.append(child)
    return items


def _assignment(node: Node) -> list[Item]:
    return group("assignment", _parameter(node))


def _class(node: Node) -> list[Item]:
    bases = field(node, "superclasses")
    return group("class", [child for child in node.children if child != bases or named(child)])


def _tuple(node: Node) -> list[Item]:
    children = node.children
    parts = [child for child in children if child.type not in ("(", ")", ",")]
    if len(named(node)) == 1 and not any(child.type == "," for child in children):
        return [*parts]
    return group("tuple", parts)


def _delete(node: Node) -> list[Item]:
    targets = descend(node, lambda part: part.named_children if part == node or part.type in TARGETS else ())
    return group("del", [node.children[0], *(t for t in targets if t != node and t.type not in TARGETS)])


def _with_item(node: Node) -> list[Item]:
    """With parentheses around them, the grammar reads several items as one tuple."""
    value = node.children[0]
    return [*named(value)] if value.type == "tuple" else [value]


def _subscript(node: Node) -> list[Item]:
    """`a[1,]` has a tuple for its index, and `a[1, 2,]` is `a[(1, 2)]`."""
    children = node.children
    commas = [child for child in children if child.type == ","]
    if commas:
        opening = next(index for index, child in enumerate(children) if child.type == "[") + 1
        return group("subscript", [*children[:opening], *group("tuple", children[opening:-1]), children[-1]])
    return group("subscript", children)


def _arguments(node: Node) -> list[Item]:
    """A lone generator needs no parentheses of its own."""
    children = node.children
    if len(children) <= 4 and children[1].type == "generator_expression" and len(named(node)) == 1:
        return [children[1]]
    return group("arguments", children)


def _spell(content: str) -> str:
    """A backslash that starts no escape stands for itself."""
    if "\\" not in content:
        return spell_string(content)
    return spell_string(_ESCAPE.sub(lambda match: match[1] or "\\\\", content))


def _string(node: Node) -> list[Item]:
    """Adjacent strings are one, since formatters split and join them."""
    items: list[Item] = []
    run = mark = ""
    for string in named(node) if node.type == "concatenated_string" else [node]:
        if string.type != "string":
            items.append(string)
            continue
        start, *parts = string.children
        prefix = source_of(start).lower()
        mark = "b" if "b" in prefix else "t" if "t" in prefix else ""
        for part in parts:
            if part.type == "string_content":
                content = source_of(part)
                if "f" in prefix:
                    content = content.replace("{{", "{").replace("}}", "}")
                run += spell_raw(content) if "r" in prefix else _spell(content)
            elif part.type != "string_end":
                items += [(f'{mark}"{run}', string), part]
                run = ""
    last: Item = (f'{mark}"{run}', node)
    return group("string", [*items, last]) if items else [last]


def _attribute(node: Node) -> list[Item]:
    *rest, name = node.children
    return [OPEN + "attribute", *rest, (source_of(name), name), CLOSE]


def _interpolation(node: Node) -> list[Item]:
    # `{x = }` prints its own source.
    prints_itself = any(child.type == "=" for child in node.children)
    return [(source_of(node), node)] if prints_itself else group("interpolation", node.children)


def _format(node: Node) -> list[Item]:
    return [(source_of(node), node), *node.named_children]


def _keyword_pattern(node: Node) -> list[Item]:
    name, *rest = node.children
    return group("keyword", [(source_of(name), name), *rest])


RULES: dict[str, Rule] = {
    **each("module block", _block),
    **each(_TUPLES, _tuple),
    **each(PARAMETERS, lambda node: group("parameter", _parameter(node))),
    **each("import_from_statement future_import_statement with_clause", without("(", ")")),
    **dict.fromkeys(_NUMBERS, number),
    **dict.fromkeys(_STRINGS, _string),
    "expression_statement": _tuple,
    "function_definition": _function,
    "class_definition": _class,
    "parameters": _parameter_list,
    "assignment": _assignment,
    "parenthesized_expression": unwrap,
    "delete_statement": _delete,
    "subscript": _subscript,
    "argument_list": _arguments,
    "with_item": _with_item,
    "case_pattern": spliced,
    "attribute": _attribute,
    "keyword_argument": labelled("name"),
    "keyword_pattern": _keyword_pattern,
    "interpolation": _interpolation,
    "format_specifier": _format,
    "unary_operator": signed(_NUMBERS),
}
